package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/mqlab/mqlab/web/shared"
)

var roomA, roomB = strings.Repeat("A", 26), strings.Repeat("B", 26)

func socketPath(room, viewer string) string {
	return "/api/rooms/" + room + "/socket?viewer=" + viewer
}

type testPage struct {
	t          *testing.T
	ctx        context.Context
	socket     *websocket.Conn
	extensions string
}

type testFrame struct {
	Frame, Applied int
	Whole          bool
}

func (s testServer) dial(t *testing.T, room, viewer string, token ...string) testPage {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	options := &websocket.DialOptions{CompressionMode: websocket.CompressionContextTakeover}
	if token != nil {
		options.Subprotocols = append([]string{socketProtocol}, token...)
	}
	socket, response, err := websocket.Dial(ctx, s.url+socketPath(room, viewer), options) //nolint:bodyclose // Dial owns the body
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	return testPage{t, ctx, socket, response.Header.Get("Sec-WebSocket-Extensions")}
}

func (p testPage) write(message string) {
	p.t.Helper()
	if err := p.socket.Write(p.ctx, websocket.MessageText, []byte(message)); err != nil {
		p.t.Fatal(err)
	}
}

func (p testPage) send(id int) {
	p.t.Helper()
	p.write(fmt.Sprintf(`{"id":%d,"command":{"op":"send","topic":"orders"}}`, id))
}

// next returns the next frame, and does not acknowledge it.
func (p testPage) next() (frame testFrame) {
	p.t.Helper()
	kind, data, err := p.socket.Read(p.ctx)
	if kind == websocket.MessageText {
		return p.next()
	}
	header, _, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || json.Unmarshal(header, &frame) != nil {
		p.t.Fatalf("got %q, %v; want a frame", header, err)
	}
	return frame
}

func (p testPage) untilApplied(id int) testFrame {
	p.t.Helper()
	for {
		frame := p.next()
		if frame.Applied == id {
			return frame
		}
		p.write(fmt.Sprintf(`{"ack":%d}`, frame.Frame))
	}
}

func (p testPage) wantClosed(want websocket.StatusCode) {
	p.t.Helper()
	var err error
	for err == nil {
		_, _, err = p.socket.Read(p.ctx)
	}
	if websocket.CloseStatus(err) != want {
		p.t.Errorf("got %v, want status %v", err, want)
	}
}

func TestAPageResumesAndReplacesItsOldConnection(t *testing.T) {
	s := startServer(t)
	old := s.dial(t, roomA, "page")
	old.send(1)
	last := old.untilApplied(1)

	if got := s.dial(t, roomA, "page").next(); got != (testFrame{Frame: last.Frame + 1, Applied: 1, Whole: true}) {
		t.Errorf("after %+v, resumed with %+v", last, got)
	}
	old.wantClosed(websocket.StatusGoingAway)
	for _, other := range []testPage{s.dial(t, roomA, "second-tab"), s.dial(t, roomB, "page")} {
		if got := other.next(); got != (testFrame{Frame: 1, Whole: true}) {
			t.Errorf("another page began with %+v", got)
		}
	}
}

func TestCompressionKeepsNoContext(t *testing.T) {
	if got := startServer(t).dial(t, roomA, "page").extensions; !strings.Contains(got, "server_no_context_takeover") {
		t.Errorf("negotiated %q", got)
	}
}

func TestMessageSizeIsBounded(t *testing.T) {
	page := startServer(t).dial(t, roomA, "page")
	page.write(strings.Repeat("x", maxMessageBytes))
	page.send(1)
	page.untilApplied(1)
	page.write(strings.Repeat("x", 2*maxMessageBytes))
	page.wantClosed(websocket.StatusMessageTooBig)
}

func TestAPanicEndsOneRoomOnly(t *testing.T) {
	s := startServer(t)
	unlucky, other := s.dial(t, roomA, "page"), s.dial(t, roomB, "page")
	unlucky.next()
	_ = s.rooms.held(roomA).do(func() error { panic("a bug") })
	unlucky.wantClosed(websocket.StatusInternalError)

	if got := s.get("/sandbox/", "Cookie", roomCookie+"="+roomA).status; got != http.StatusOK {
		t.Errorf("the page of the crashed room got %d", got)
	}
	for _, page := range []testPage{other, s.dial(t, roomA, "page")} {
		page.send(1)
		page.untilApplied(1)
	}
}

func TestViewersAreBounded(t *testing.T) {
	s := startServer(t)
	for i := range shared.MaxOwnerPages {
		s.dial(t, roomA, strconv.Itoa(i)).next()
	}
	s.dial(t, roomA, "one-more").wantClosed(websocket.StatusTryAgainLater)
}

func TestShutdownSaysGoodbye(t *testing.T) {
	s := startServer(t)
	page := s.dial(t, roomA, "page")
	page.next()
	stopped := make(chan error)
	go func() { stopped <- s.stop() }()
	page.wantClosed(websocket.StatusGoingAway)
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
