package liveroom

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server"
	"github.com/mqlab/mqlab/web/room"
)

// liveLab is a server with room live and no real client. server/goclient, server/interop and the browser suite bring those.
type liveLab struct {
	t    *testing.T
	url  string
	stop func()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startLive(t *testing.T, options Options) liveLab {
	t.Helper()
	live := must(Open(options))
	s := must(server.New(server.Options{Permanent: live.Permanent, Routes: live.Routes(), Log: slog.New(slog.DiscardHandler)}))
	ctx, cancel := context.WithCancel(context.Background())
	served, clients, pages := make(chan error), must(net.Listen("tcp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { served <- live.Serve(ctx, clients) }()
	go func() { served <- s.Serve(ctx, pages) }()
	stop := func() {
		if ctx.Err() != nil {
			return
		}
		cancel()
		for _, err := range []error{<-served, <-served, live.Close()} {
			if err != nil {
				t.Error(err)
			}
		}
	}
	t.Cleanup(stop)
	return liveLab{t, "http://" + pages.Addr().String(), stop}
}

type liveAnswer struct {
	T        int64
	Total    int
	Messages []map[string]any
	Error    struct{ Code string }
}

func (l liveLab) request(method, path, body string) (status int, answer []byte) {
	response, err := http.DefaultClient.Do(must(http.NewRequest(method, l.url+path, strings.NewReader(body))))
	if err != nil {
		l.t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

func (l liveLab) call(status int, route, body string) (answer liveAnswer) {
	l.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	got, text := l.request(method, "/api/rooms/live/"+path, body)
	if err := json.Unmarshal(text, &answer); err != nil || got != status {
		l.t.Fatalf("%s %s: %d %s", route, body, got, text)
	}
	return answer
}

func (l liveLab) do(commands ...string) {
	l.t.Helper()
	for _, command := range commands {
		l.call(200, "POST commands", command)
	}
}

func TestTheLiveAPIAdvancesListsAndResets(t *testing.T) {
	l := startLive(t, Options{})
	l.do(`{"op":"send","topic":"orders","key":"订单","tag":"pay","body":"<hello>","properties":{"amount":"5"},"delayLevel":18}`, `{"op":"advance","by":"119m"}`)
	if early := l.call(200, "GET topics/orders/messages", ""); early.Total != 0 || early.Messages == nil {
		t.Errorf("before the delay: %+v", early)
	}
	if at := l.call(200, "POST commands", `{"op":"advance","by":"2m"}`).T; at < 121*60_000 {
		t.Errorf("t is %d", at)
	}
	listed := l.call(200, "GET topics/orders/messages", "").Messages
	if len(listed) != 1 {
		t.Fatal(listed)
	}
	m := listed[0]
	for field, want := range map[string]any{"topic": "orders", "queue": 0.0, "offset": 0.0, "key": "订单", "tag": "pay", "body": "<hello>", "reconsumeTimes": 0.0} {
		if m[field] != want {
			t.Errorf("%s is %v, want %v", field, m[field], want)
		}
	}
	if m["properties"].(map[string]any)["amount"] != "5" || m["msgId"] == "" || len(m["offsetMsgId"].(string)) != 32 {
		t.Error(m)
	}
	l.call(200, "POST reset", "")
	if code := l.call(404, "GET topics/orders/messages", "").Error.Code; code != "no-such-topic" {
		t.Error(code)
	}
}

func TestALiveListingComesInPages(t *testing.T) {
	l := startLive(t, Options{})
	l.do(`{"op":"send","topic":"orders","key":"k{n}","count":1002}`, `{"op":"advance","by":"1m"}`)
	first, rest := l.call(200, "GET topics/orders/messages", ""), l.call(200, "GET topics/orders/messages?from=1000", "")
	if first.Total != 1002 || len(first.Messages) != 1000 || len(rest.Messages) != 2 || rest.Messages[0]["key"] != "k1001" {
		t.Errorf("%d of %d, then %v", len(first.Messages), first.Total, rest.Messages)
	}
	l.call(200, "GET topics/orders/messages?from=5000", "")
	l.call(400, "GET topics/orders/messages?from=-1", "")
}

func TestTheLiveAPISkipsToADeadLetter(t *testing.T) {
	scene := must(scenario.Parse([]byte(`{topics: [orders], groups: [{name: billing, subscribe: orders, handler: {rules: [{then: fail}]}}]}`)))
	l := startLive(t, Options{Scenario: scene})
	l.call(404, "GET groups/biling/dead-letters", "")
	l.call(422, "POST groups/billing/skip-to-dead-letter", "")
	l.do(`{"op":"send","key":"poison"}`, `{"op":"advance","by":"1s"}`)
	if dead := l.call(200, "GET groups/billing/dead-letters", ""); dead.Total != 0 {
		t.Error(dead)
	}
	l.call(200, "POST groups/billing/skip-to-dead-letter", "")
	for _, path := range []string{"groups/billing/dead-letters", "topics/%25DLQ%25billing/messages"} {
		if dead := l.call(200, "GET "+path, "").Messages; len(dead) != 1 || dead[0]["reconsumeTimes"] != 17.0 {
			t.Errorf("%s: %v", path, dead)
		}
	}
	l.call(200, "POST reset", "")
	if dead := l.call(200, "GET groups/billing/dead-letters", ""); dead.Total != 0 {
		t.Errorf("after a reset to the scenario: %v", dead)
	}
}

func TestRoomLiveKeepsItsDataUntilAReset(t *testing.T) {
	var options Options
	options.Dir = t.TempDir()
	l := startLive(t, options)
	l.do(`{"op":"send","topic":"orders"}`)
	l.stop()
	l = startLive(t, options)
	if kept := l.call(200, "GET topics/orders/messages", ""); kept.Total != 1 {
		t.Error(kept)
	}
	l.call(200, "POST reset", "")
	l.stop()
	startLive(t, options).call(404, "GET topics/orders/messages", "")
}

func TestTheLivePageSaysWhereToConnect(t *testing.T) {
	l := startLive(t, Options{NameServer: "127.0.0.1:40001", Taken: "127.0.0.1:40000"})
	for path, taken := range map[string]string{"/live/": "not the usual 127.0.0.1:40000", "/zh/live/": "127.0.0.1:40000 已被别的程序占用"} {
		_, page := l.request("GET", path, "")
		if html := string(page); !strings.Contains(html, "<code>127.0.0.1:40001</code>") || !strings.Contains(html, taken) {
			t.Errorf("%s:\n%s", path, html)
		}
	}
}

func TestAClosedRoomDoesNoMoreWork(t *testing.T) {
	live := must(Open(Options{}))
	if err := live.Close(); err != nil {
		t.Fatal(err)
	}
	if err := live.Permanent.Do(func(*room.Room) error { return nil }); err == nil {
		t.Error("the room still runs")
	}
}
