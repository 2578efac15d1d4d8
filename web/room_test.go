package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
)

// watcher is a page and a host with a fake wall clock.
type watcher struct {
	t      testing.TB
	room   *Room
	viewer *Viewer
	now    time.Time
	wake   time.Time
	id     int
	seen   event.ID
	// shown holds every event with the wall time at which it reached the screen.
	shown []shownEvent
}

type shownEvent struct {
	event.Event
	at time.Time
}

func watch(t testing.TB, source string) *watcher {
	t.Helper()
	var text []byte
	if source != "" {
		text = []byte(source)
	}
	room, err := NewRoom(text)
	if err != nil {
		t.Fatal(err)
	}
	w := &watcher{t: t, room: room, viewer: room.NewViewer("en"), now: time.Unix(1e9, 0)}
	w.tick()
	return w
}

func (w *watcher) tick() {
	w.wake = w.room.Tick(w.now)
	for _, e := range w.room.world.Events(w.seen) {
		w.shown, w.seen = append(w.shown, shownEvent{e, w.now}), e.ID
	}
}

func (w *watcher) send(fields string) {
	w.id++
	w.viewer.Receive(w.now, fmt.Appendf(nil, `{"id":%d,%s}`, w.id, fields))
	w.tick()
}

func (w *watcher) command(text string) {
	w.t.Helper()
	if w.send(`"command":` + text); w.viewer.state.refusal != nil {
		w.t.Fatal(w.viewer.state.refusal)
	}
}

func (w *watcher) control(name, value string) {
	w.send(fmt.Sprintf(`"control":%q,"value":%q`, name, value))
}

// wait lets wall time pass, and reports whether the room has come to rest.
func (w *watcher) wait(d time.Duration) (resting bool) {
	end := w.now.Add(d)
	for !w.wake.IsZero() && !w.wake.After(end) {
		w.now = w.wake
		w.tick()
	}
	w.now = end
	return w.wake.IsZero()
}

// when returns the wall time at which the first such event was shown for a message.
func (w *watcher) when(message int, kind event.Kind, reason string) time.Time {
	w.t.Helper()
	for _, e := range w.shown {
		if e.Message == message && e.Kind == kind && (reason == "" || e.Reason == reason) {
			return e.at
		}
	}
	w.t.Fatalf("message %d was never %s %s", message, kind, reason)
	return time.Time{}
}

func (w *watcher) page(lang string) string {
	var page bytes.Buffer
	if err := Page(PageOptions{Room: w.room, Address: Address{Lang: lang}}).Render(w.t.Context(), &page); err != nil {
		w.t.Fatal(err)
	}
	return page.String()
}

const (
	sendPayment = `{"op":"send","topic":"orders","key":"order-6","tag":"pay"}`
	payment     = 6 // its ordinal in the ready scene
)

func TestRefusedCommandIsShownAndNotLogged(t *testing.T) {
	w := watch(t, "")
	w.send(`"command":{"op":"kill","node":"nobody"}`)
	if frame := string(w.viewer.Frame()); !strings.Contains(frame, "Not done.") || !strings.Contains(frame, "nobody") {
		t.Errorf("the frame does not give the reason: %s", frame)
	}
	if len(w.room.Recording().Commands) != 0 {
		t.Errorf("log = %v", w.room.Recording().Commands)
	}
}

func TestLogReplaysTheRun(t *testing.T) {
	w := watch(t, "")
	w.command(sendPayment)
	w.wait(6 * time.Second)
	w.control("outcome", `{"group":"billing","rule":0,"then":"succeed"}`)
	w.wait(time.Minute)

	replay := watch(t, "").room.world
	for _, applied := range w.room.Recording().Commands {
		for !replay.RunUntil(applied.At) {
		}
		if err := replay.Do(applied.Command); err != nil {
			t.Fatal(err)
		}
	}
	for !replay.RunUntil(w.room.world.Now()) {
	}
	if len(w.room.Recording().Commands) != 2 || !slices.Equal(replay.Events(0), w.room.world.Events(0)) {
		t.Errorf("replaying %v gives other events", w.room.Recording().Commands)
	}
}

func TestOutcomeKeepsTheRestOfTheHandler(t *testing.T) {
	w := watch(t, "")
	w.control("outcome", `{"group":"billing","rule":1,"then":"hang"}`)
	handler := w.room.world.Scenario().Groups[0].Handler
	want := []scenario.Rule{{When: "TAGS = 'pay'", Then: "fail"}, {Then: "hang"}}
	if !slices.Equal(handler.Rules, want) || handler.Takes.Min != 200*time.Millisecond {
		t.Errorf("handler = %+v", handler)
	}
}

func TestMotionsAreHandedOverOnce(t *testing.T) {
	w := watch(t, "")
	w.viewer.render(true)
	w.command(sendPayment)
	for _, want := range []int{1, 0} {
		_, state := w.viewer.render(false)
		if got := state.Motions; len(got) != want {
			t.Errorf("motions = %+v, want %d", got, want)
		}
	}
}

func TestPageHasEveryRegionWordAndTerm(t *testing.T) {
	w := watch(t, "")
	w.command(sendPayment)
	w.wait(time.Minute)
	w.command(sendPayment)
	w.wait(4 * time.Second)
	line, _, _ := bytes.Cut(w.viewer.Frame(), []byte("\n"))
	var header frameHeader
	if err := json.Unmarshal(line, &header); err != nil {
		t.Fatal(err)
	}
	for _, lang := range []string{"en", "zh"} {
		page := w.page(lang)
		for _, region := range header.Regions {
			if !strings.Contains(page, `data-region="`+region.Name+`"`) {
				t.Errorf("the page has no place for region %s", region.Name)
			}
		}
		if keys := regexp.MustCompile(`[>"](stage|tab)\.[a-z.-]+[<"]`).FindAllString(page, -1); keys != nil {
			t.Errorf("%s has no words for %v", lang, keys)
		}
		for _, target := range regexp.MustCompile(`popovertarget="([^"]+)"`).FindAllStringSubmatch(page, -1) {
			if !strings.Contains(page, ` id="`+target[1]+`"`) {
				t.Errorf("nothing opens for %s", target[1])
			}
		}
	}
}
