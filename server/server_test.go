package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/mqlab/mqlab/web/sandbox"
)

var quietScenes = []sandbox.Scene{{Source: []byte("topics: [{name: orders, queues: 4}]")}}

type testServer struct {
	*Server
	url  string
	stop func() error
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startServer(t *testing.T) testServer {
	return startServerWith(t, Options{HostName: "lab.test"})
}

func startServerWith(t *testing.T, options Options) testServer {
	t.Helper()
	if options.Log = slog.New(slog.DiscardHandler); options.Scenes == nil {
		options.Scenes = quietScenes
	}
	s := must(New(options))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	stop := sync.OnceValue(func() error {
		cancel()
		return <-served
	})
	t.Cleanup(func() { _ = stop() })
	return testServer{Server: s, url: "http://" + listener.Addr().String(), stop: stop}
}

type answer struct {
	status int
	header http.Header
	body   []byte
}

// get follows no redirect. Headers come as name, value, name, value.
func (s testServer) get(path string, headers ...string) answer {
	return s.request(http.MethodGet, path, "", headers...)
}

func (s testServer) request(method, path, body string, headers ...string) answer {
	request := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Transport{DisableCompression: true, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func TestRoutes(t *testing.T) {
	s := startServer(t)
	for path, want := range map[string]int{
		"/healthz":                     http.StatusOK,
		"/":                            http.StatusOK,
		"/zh/glossary/":                http.StatusOK,
		"/lessons/none/":               http.StatusNotFound,
		"/sandbox/":                    http.StatusOK,
		"/sandbox/more":                http.StatusNotFound,
		"/static/js/main.js":           http.StatusOK,
		"/static/scenario.schema.json": http.StatusOK,
		"/static/js/":                  http.StatusNotFound,
		"/static/static.go":            http.StatusNotFound,
		"/api/rooms/x/socket?viewer=":  http.StatusBadRequest,
	} {
		if got := s.get(path).status; got != want {
			t.Errorf("%s: got %d, want %d", path, got, want)
		}
	}
	if got := s.get("/sandbox").header.Get("Location"); got != "/sandbox/" {
		t.Errorf("/sandbox leads to %q", got)
	}
}

func TestHostAndOriginAreChecked(t *testing.T) {
	s := startServer(t)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"localhost:8080", "", http.StatusOK},
		{"[::1]:8080", "http://[::1]:8080", http.StatusOK},
		{"LAB.test:8080", "http://lab.test:8080", http.StatusOK},
		{"other.test:8080", "http://other.test:8080", http.StatusForbidden},
		{"localhost.other.test", "", http.StatusForbidden},
		{"localhost:8080", "http://other.test", http.StatusForbidden},
		{"localhost:8080", "http://localhost:3000", http.StatusForbidden},
		{"localhost:8080", "null", http.StatusForbidden},
	} {
		if got := s.get("/sandbox/", "Host", c.host, "Origin", c.origin).status; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	if got := s.get(socketPath(roomA, "page"), "Origin", "http://other.test").status; got != http.StatusForbidden {
		t.Errorf("a socket from another origin got %d", got)
	}
}

func TestPolicyAllowsNothingInlineAndNoFraming(t *testing.T) {
	policy := startServer(t).get("/sandbox/").header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none';") || !strings.Contains(policy, "frame-ancestors 'none'") ||
		strings.Contains(policy, "unsafe") {
		t.Errorf("got %q", policy)
	}
}

func TestEachVisitorKeepsARoomOfTheirOwn(t *testing.T) {
	s := startServer(t)
	idIn := func(page answer) string {
		return string(regexp.MustCompile(`rooms/([^/]*)/socket`).FindSubmatch(page.body)[1])
	}
	first := s.get("/sandbox/")
	cookie := must(http.ParseSetCookie(first.header.Get("Set-Cookie")))
	if idIn(s.get("/sandbox/", "Cookie", cookie.Name+"="+cookie.Value)) != idIn(first) {
		t.Error("a returning visitor got another room")
	}
	if idIn(s.get("/sandbox/")) == idIn(first) {
		t.Error("two visitors got the same room")
	}
	if idIn(s.get("/sandbox/", "Cookie", cookie.Name+"=chosen")) == "chosen" {
		t.Error("a guessable id was accepted")
	}
}

func TestStaticFilesAreGzippedAndRevalidated(t *testing.T) {
	s := startServer(t)
	const path = "/static/js/main.js"
	plain, packed := s.get(path), s.get(path, "Accept-Encoding", "gzip, br")
	if got := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed.body))))); !bytes.Equal(got, plain.body) {
		t.Error("the gzipped file differs from the plain one")
	}
	if packed.header.Get("Content-Encoding") != "gzip" || !strings.Contains(packed.header.Get("Content-Type"), "javascript") {
		t.Errorf("got headers %v", packed.header)
	}
	if got := s.get(path, "If-None-Match", plain.header.Get("ETag")).status; got != http.StatusNotModified {
		t.Errorf("an unchanged file got %d", got)
	}
}
