// Package roomtest plays a page and its host, for the tests of the packages under web.
package roomtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/whatif"
	"github.com/mqlab/mqlab/web/pages"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/stage"
)

// Commands for the ready scene.
const (
	SendPayment = `{"op":"send","topic":"orders","key":"order-6","tag":"pay"}` // its handler fails
	Payment     = 6                                                            // that message's ordinal
	KillMember  = `{"op":"kill","node":"billing-1"}`
)

// Page is one viewer of a room, with a host that has a fake wall clock.
type Page struct {
	T      testing.TB
	Room   *room.Room
	Viewer *room.Viewer
	Now    time.Time
	Wake   time.Time // when the room last asked to be ticked

	id   int
	seen event.ID
	// shown holds every event with the wall time at which it reached the screen.
	shown []shownEvent
}

type shownEvent struct {
	event.Event
	at time.Time
}

// View opens a page on a room, and ticks it once.
func View(t testing.TB, r *room.Room) *Page {
	p := &Page{T: t, Room: r, Viewer: r.NewViewer("en"), Now: time.Unix(1e9, 0)}
	p.Tick()
	return p
}

// Sandbox opens a page on a new sandbox. An empty source is the ready scene.
func Sandbox(t testing.TB, source string) *Page {
	t.Helper()
	var text []byte
	if source != "" {
		text = []byte(source)
	}
	r, err := sandbox.Open(text)
	if err != nil {
		t.Fatal(err)
	}
	return View(t, r)
}

// Played is the ready scene after a failing payment and, six seconds of watching later, a kill.
func Played(t testing.TB) *Page {
	t.Helper()
	p := Sandbox(t, "")
	p.Command(SendPayment)
	p.Wait(6 * time.Second)
	p.Command(KillMember)
	p.Wait(5 * time.Minute)
	return p
}

// Tick ticks the room at the present wall time.
func (p *Page) Tick() {
	p.Wake = p.Room.Tick(p.Now)
	for _, e := range p.World().Events(p.seen) {
		p.shown = append(p.shown, shownEvent{e, p.Now})
		p.seen = e.ID
	}
}

// Wait lets wall time pass, and reports whether the room has come to rest.
func (p *Page) Wait(d time.Duration) (resting bool) {
	end := p.Now.Add(d)
	for !p.Wake.IsZero() && !p.Wake.After(end) {
		p.Now = p.Wake
		p.Tick()
	}
	p.Now = end
	return p.Wake.IsZero()
}

// Send sends a message with the next id and these JSON fields.
func (p *Page) Send(fields string) {
	p.id++
	p.Viewer.Receive(p.Now, fmt.Appendf(nil, `{"id":%d,%s}`, p.id, fields))
	p.Tick()
}

// Command sends a command that must be accepted.
func (p *Page) Command(text string) {
	p.T.Helper()
	p.Send(`"command":` + text)
	if err := p.Viewer.Refusal(); err != nil {
		p.T.Fatal(err)
	}
}

// Control sends a control, which may be refused.
func (p *Page) Control(name, value string) {
	p.Send(fmt.Sprintf(`"control":%q,"value":%s`, name, must.JSON(value)))
}

// Use sends a control that must be accepted, and lets its work finish. A value that is no string goes as JSON.
func (p *Page) Use(name string, value any) {
	p.T.Helper()
	text, plain := value.(string)
	if !plain {
		text = string(must.JSON(value))
	}
	p.Control(name, text)
	if err := p.Viewer.Refusal(); err != nil {
		p.T.Fatal(err)
	}
	for p.Timeline().Seeking() || p.Pin() != nil && p.Pin().Busy() {
		p.Tick()
	}
}

// SeekTo moves the scrubber to a virtual ms.
func (p *Page) SeekTo(ms int64) { p.Control("seek", strconv.FormatInt(ms, 10)) }

// Hello greets the room with the JSON that the browser has saved.
func (p *Page) Hello(saved string) {
	p.Viewer.Receive(p.Now, fmt.Appendf(nil, `{"hello":{"saved":%s}}`, saved))
	p.Tick()
}

// Frame takes the next frame and acknowledges it. It is nil if there is none.
func (p *Page) Frame() []byte {
	next := p.Viewer.Frame()
	if next != nil {
		p.Viewer.Receive(p.Now, fmt.Appendf(nil, `{"ack":%d}`, Header(p.T, next).Frame))
	}
	return next
}

// Header reads a frame's first line.
func Header(t testing.TB, text []byte) (header frame.Header) {
	t.Helper()
	line, _, _ := bytes.Cut(text, []byte("\n"))
	if err := json.Unmarshal(line, &header); err != nil {
		t.Fatalf("no frame: %v", err)
	}
	return header
}

// Autosave is what the next frame has the browser save. If whole is set, that is the first frame of a new connection.
func (p *Page) Autosave(whole bool) *frame.Autosave {
	p.T.Helper()
	if whole {
		p.Viewer.Resume()
	}
	var state frame.State
	if err := json.Unmarshal(Header(p.T, p.Frame()).Stage, &state); err != nil {
		p.T.Fatal(err)
	}
	return state.Autosave
}

// World is the room's.
func (p *Page) World() *engine.World { return p.Room.World() }

// Timeline is the room's.
func (p *Page) Timeline() *playback.Timeline { return p.Room.Timeline() }

// Position is where the room's world stands.
func (p *Page) Position() replay.Position { return p.Timeline().Position() }

// OnReadyScene reports whether the room's scenario is the one that a sandbox opens on.
func (p *Page) OnReadyScene() bool {
	return bytes.Equal(p.Timeline().Recording().Scenario, gallery.Ready)
}

// Scrubber is what the page's scrubber shows.
func (p *Page) Scrubber() stage.Timeline { return p.Viewer.ViewModel().Timeline }

// Pin is the run that What if has pinned, or nil.
func (p *Page) Pin() *whatif.Pin { return p.editorOn(stage.JourneyTab).Pin }

// EditorRequest is what the Scenario tab sends.
type EditorRequest struct{ Ticket, Text, Base, File, Bytes string }

// EditorText is the request that would apply the Scenario tab's text as it stands.
func (p *Page) EditorText() EditorRequest {
	text := p.editorOn(stage.ScenarioTab).Source
	return EditorRequest{Ticket: "1", Text: html.UnescapeString(text.HTML), Base: text.Base}
}

func (p *Page) editorOn(tab string) stage.Editor {
	model := &stage.ViewModel{Tab: tab}
	p.Room.Mode().Describe(model)
	return model.Editor
}

// When returns the wall time at which the first such event was shown for a message.
func (p *Page) When(message int, kind event.Kind, reason string) time.Time {
	p.T.Helper()
	for _, e := range p.shown {
		if e.Message == message && e.Kind == kind && (reason == "" || e.Reason == reason) {
			return e.at
		}
	}
	p.T.Fatalf("message %d was never %s %s", message, kind, reason)
	return time.Time{}
}

// HTML is the whole document that a new visitor would get.
func (p *Page) HTML(lang string) string {
	var document bytes.Buffer
	if err := pages.Room(pages.Options{Room: p.Room, Address: pages.Address{Lang: lang}}).Render(p.T.Context(), &document); err != nil {
		p.T.Fatal(err)
	}
	return document.String()
}

// Says fails the test unless that document holds a text.
func (p *Page) Says(lang, text string) {
	p.T.Helper()
	if !strings.Contains(p.HTML(lang), text) {
		p.T.Errorf("the page does not say %q; the note is %+v", text, p.Scrubber().Note)
	}
}

// HasEvents fails the test unless these are all the events of the room's world.
func (p *Page) HasEvents(want []event.Event) {
	p.T.Helper()
	if got := p.World().Events(0); !slices.Equal(got, want) {
		p.T.Errorf("at %+v there are other events: %d, want %d", p.Position(), len(got), len(want))
	}
}

// SendWithID is a page's message that sends to the topic orders.
func SendWithID(id int) []byte {
	return fmt.Appendf(nil, `{"id":%d,"command":{"op":"send","topic":"orders"}}`, id)
}
