package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/shared"
)

// The id is the start of the token's SHA-256. Links depend on that staying so.
const talkToken, talkRoom = "0123456789abcdef0123456789abcdef", "3eb1bd439947eb762998"

const sendOne = `{"op":"send"}`

// command returns the status and the body on one line.
func (s testServer) command(room, token, body string) string {
	got := s.request(http.MethodPost, "/api/rooms/"+room+"/commands", body, "Authorization", "Bearer "+token)
	return fmt.Sprint(got.status, " ", strings.TrimSpace(string(got.body)))
}

func (s testServer) wantAnswer(t *testing.T, room, token, body, want string) {
	t.Helper()
	if got := s.command(room, token, body); !strings.HasPrefix(got, want) {
		t.Errorf("%.50s in room %s: got %s, want %s", body, room, got, want)
	}
}

func refusalOf(status int, code string) string {
	return fmt.Sprintf(`%d {"error":{"code":%q,"message":"`, status, code)
}

func (p testPage) control(id int, name, value string) {
	p.t.Helper()
	p.write(fmt.Sprintf(`{"id":%d,"control":%q,"value":%q}`, id, name, value))
	p.write(fmt.Sprintf(`{"ack":%d}`, p.untilApplied(id).Frame))
}

func (s testServer) recording(room string) (commands int, now int64) {
	hosted := s.rooms.held(room)
	_ = hosted.do(func() error {
		recording := hosted.hub.Room().Timeline().Recording()
		commands, now = len(recording.Commands), recording.Position.Now
		return nil
	})
	return commands, now
}

func TestTheCommandsRoute(t *testing.T) {
	s := startServer(t)
	for _, c := range []struct{ room, token, body, want string }{
		{talkRoom, "", sendOne, refusalOf(404, "no-room")},
		{roomA, "", sendOne, refusalOf(404, "no-room")},
		{"live", "", sendOne, refusalOf(404, "no-room")},
		{talkRoom, talkToken, `{"op":"send","count":10000,"every":"1s"}`, `200 {"t":0}`},
		{talkRoom, talkToken, `{"op":"advance","by":"3h"}`, `200 {"t":10800000}`},
		{talkRoom, talkToken, `{"op":"sned"}`, refusalOf(422, "unknown-op")},
		{talkRoom, talkToken, `{"op":"kill","node":"nobody"}`, refusalOf(422, "unknown-name")},
		{talkRoom, talkToken, `{"op":`, "422 "},
		{talkRoom, talkToken, strings.Repeat(" ", maxMessageBytes+1), refusalOf(413, "request-too-large")},
		{talkRoom, "", strings.Repeat(" ", shared.MaxAudienceMessageBytes+1), refusalOf(413, "request-too-large")},
		{talkRoom, "", sendOne, refusalOf(403, "watch-only")},
		{talkRoom, newToken(), `{"op":"advance","by":"1s"}`, refusalOf(403, "presenter-only")},
		{talkRoom, talkRoom, `{"op":"advance","by":"1s"}`, refusalOf(403, "presenter-only")},
	} {
		s.wantAnswer(t, c.room, c.token, c.body, c.want)
	}
	s.dial(t, roomA, "page").next()
	s.wantAnswer(t, roomA, "", sendOne, `200 {"t":0}`)
}

func TestEachNewRoomHasItsOwnToken(t *testing.T) {
	s := startServer(t)
	var first, second struct{ Room, Token string }
	for _, made := range []any{&first, &second} {
		if err := json.Unmarshal(s.request(http.MethodPost, "/api/rooms", "").body, made); err != nil {
			t.Fatal(err)
		}
	}
	s.wantAnswer(t, first.Room, first.Token, sendOne, "200")
	s.wantAnswer(t, first.Room, second.Token, sendOne, "403")
}

func TestOnlyTheTokenChangesARoomOverItsSocket(t *testing.T) {
	s := startServer(t)
	s.dial(t, talkRoom, "early").wantClosed(statusNotOpen)
	presenter := s.dial(t, talkRoom, "presenter", talkToken)
	presenter.control(1, "pause", "")
	guest := s.dial(t, talkRoom, "guest", newToken())
	guest.control(1, "audience", "sending")
	guest.send(2)
	guest.control(3, "seek", "5000")
	if commands, now := s.recording(talkRoom); commands != 0 || now != 0 {
		t.Errorf("the audience left %d commands and the clock at %d", commands, now)
	}
	presenter.control(2, "audience", "sending")
	guest.send(4)
	guest.control(5, "restart", "")
	if commands, _ := s.recording(talkRoom); commands != 1 {
		t.Errorf("%d commands, want the one send", commands)
	}
	guest.write(strings.Repeat("x", 2*shared.MaxAudienceMessageBytes))
	guest.wantClosed(websocket.StatusMessageTooBig)
}

func TestAFullServerStillLetsAPresenterIn(t *testing.T) {
	s := startServer(t)
	s.crowd.Store(maxSockets)
	s.dial(t, talkRoom, "presenter", talkToken).next()
	s.dial(t, talkRoom, "guest").wantClosed(websocket.StatusTryAgainLater)
}

func TestARunawayRoomWaitsItsTurnAndCanStillBePaused(t *testing.T) {
	s := startServer(t)
	for range cap(s.rooms.turns.greedy) { // as if other runaways had them all
		s.rooms.turns.greedy <- struct{}{}
	}
	runaway := s.dial(t, roomA, "page")
	runaway.write(`{"id":1,"command":{"op":"send","count":200000,"every":"1s"}}`)
	runaway.control(2, "seek", "200000000")
	if !s.rooms.held(roomA).greedy.Load() {
		t.Error("the runaway is not taking turns")
	}
	other := s.dial(t, roomB, "page")
	other.send(1)
	other.untilApplied(1)
	runaway.control(3, "pause", "")
	if _, now := s.recording(roomA); now == 0 || now > 20_000_000 {
		t.Errorf("without a turn, the runaway got to %d", now)
	}
	for range cap(s.rooms.turns.greedy) {
		<-s.rooms.turns.greedy
	}
}

func TestABusyServerSkipsOnlyTheFramesThatNobodyAskedFor(t *testing.T) {
	s := startServer(t)
	for range cap(s.rooms.turns.drawing) {
		s.rooms.turns.drawing <- struct{}{}
	}
	presenter := s.dial(t, talkRoom, "presenter", talkToken)
	presenter.control(1, "pause", "")
	guest := s.dial(t, talkRoom, "guest")
	guest.control(1, "tab", "events")
	s.wantAnswer(t, talkRoom, talkToken, `{"op":"send","key":"urgent"}`, "200")
	for html := ""; !strings.Contains(html, "urgent"); {
		html = guest.nextPacked()
	}
}

// nextPacked acknowledges an audience's next frame, and returns its HTML if that came gzipped.
func (p testPage) nextPacked() string {
	p.t.Helper()
	_, data, err := p.socket.Read(p.ctx)
	if err != nil || p.extensions != "" {
		p.t.Fatalf("got %v, with extensions %q", err, p.extensions)
	}
	header, packed, _ := bytes.Cut(data, []byte("\n"))
	var frame testFrame
	_ = json.Unmarshal(header, &frame)
	p.write(fmt.Sprintf(`{"ack":%d}`, frame.Frame))
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return ""
	}
	return string(must(io.ReadAll(reader)))
}

func TestARoomsPageHoldsTheLinkThatOthersReach(t *testing.T) {
	path := "/zh/rooms/" + talkRoom + "/"
	local := startServer(t)
	if page := string(local.get(path).body); !strings.Contains(page, local.url+path) || !strings.Contains(page, "--public") {
		t.Errorf("on loopback, the page is %s", page)
	}
	public := startServerWith(t, Options{Public: true, URL: must(url.Parse("https://lab.test/mq/"))})
	if page := string(public.get(path, "Host", "lab.test").body); !strings.Contains(page, "https://lab.test/mq"+path) || strings.Contains(page, "--public") {
		t.Errorf("with a URL, the page is %s", page)
	}
	if got := local.get("/rooms/" + roomA + "/").status; got != http.StatusNotFound || local.rooms.held(talkRoom) != nil {
		t.Errorf("a private room's id got %d, or a page opened a room", got)
	}
}

func TestAPermanentRoomTakesItsTokenOnlyInPublic(t *testing.T) {
	for _, public := range []bool{false, true} {
		var wrapped atomic.Int64
		live := NewPermanentRoom("live", must(sandbox.OpenScenes(quietScenes)), func(work func()) {
			wrapped.Add(1)
			work()
		})
		live.Command = func(context.Context, scenario.Command) (int64, error) { return 7, nil }
		ok := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { WriteJSON(w, http.StatusOK, nil) })
		s := startServerWith(t, Options{Public: public, Permanent: live, Routes: map[string]http.Handler{"GET /more": ok, "POST /more": ok}})
		stranger := map[bool]int{false: http.StatusOK, true: http.StatusForbidden}[public]
		s.wantAnswer(t, "live", "", sendOne, fmt.Sprint(stranger))
		s.wantAnswer(t, "live", live.Token(), sendOne, `200 {"t":7}`)
		if got := s.request(http.MethodPost, "/more", "").status; got != stranger || s.get("/more").status != http.StatusOK || s.get("/zh/live/").status != http.StatusOK {
			t.Errorf("public is %v, and a stranger's POST got %d", public, got)
		}
		page := s.dial(t, "live", "page")
		page.send(1)
		page.untilApplied(1)
		_ = live.Do(func(r *room.Room) error {
			if sent := len(r.Timeline().Recording().Commands) == 1; sent == public || wrapped.Load() == 0 {
				t.Errorf("public is %v, and a stranger's send was taken: %v", public, sent)
			}
			panic("a bug")
		})
		page.wantClosed(websocket.StatusInternalError)
		s.dial(t, "live", "page", live.Token()).next()
	}
}
