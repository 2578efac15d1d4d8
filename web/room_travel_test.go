package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

const killMember = `{"op":"kill","node":"billing-1"}`

// played is the ready scene after a failing payment and, six seconds of watching later, a kill.
func played(t *testing.T) *watcher {
	t.Helper()
	w := watch(t, "")
	w.command(sendPayment)
	w.wait(6 * time.Second)
	w.command(killMember)
	w.wait(5 * time.Minute)
	return w
}

func (w *watcher) seek(ms int64) { w.control("seek", strconv.FormatInt(ms, 10)) }

func (w *watcher) position() replay.Position { return w.room.player.Position() }

func (w *watcher) says(lang, text string) {
	w.t.Helper()
	if !strings.Contains(w.page(lang), text) {
		w.t.Errorf("the page does not say %q; the note is %+v", text, w.room.note)
	}
}

func (w *watcher) hasEvents(want []event.Event) {
	w.t.Helper()
	if got := w.room.world.Events(0); !slices.Equal(got, want) {
		w.t.Errorf("at %+v there are other events: %d, want %d", w.position(), len(got), len(want))
	}
}

func TestSeekGivesTheSameEventsInEitherDirection(t *testing.T) {
	w := played(t)
	all := w.room.world.Events(0)
	for i := range all {
		at := all[i*37%len(all)].T
		w.seek(at)
		w.hasEvents(slices.DeleteFunc(slices.Clone(all), func(e event.Event) bool { return e.T > at }))
		if !w.wait(time.Minute) || w.position().Now != at {
			t.Fatalf("a seek to %d did not pause there: %+v", at, w.position())
		}
	}
}

func TestSeekNarratesItsInstant(t *testing.T) {
	w := played(t)
	for _, e := range w.room.world.Events(0) {
		if e.Kind == event.Stopped || e.Reason == "dead-letter" {
			if w.seek(e.T); *w.room.told.event != e {
				t.Errorf("at %d it tells %+v, want %+v", e.T, w.room.told.event, e)
			}
		}
	}
}

func TestBadSeekIsRefused(t *testing.T) {
	for _, value := range []string{"", "soon", "-1", "2592000001"} {
		w := watch(t, "")
		if w.control("seek", value); w.viewer.state.refusal == nil || w.position().Now != gallery.ReadyOpensAt {
			t.Errorf("seek %q went to %+v", value, w.position())
		}
	}
}

func TestPlayingOnReplaysTheRecordedFuture(t *testing.T) {
	w := played(t)
	all := w.room.world.Events(0)
	w.seek(5000)
	w.control("play", "")
	w.wait(10 * time.Minute)
	w.hasEvents(all)
}

func TestStepBackRetracesSteps(t *testing.T) {
	w := watch(t, "")
	w.control("pause", "")
	visited := []replay.Position{w.position()}
	w.command(sendPayment)
	for range 8 {
		visited = append(visited, w.position())
		w.control("step", "")
	}
	for _, want := range slices.Backward(visited) {
		if w.control("step-back", ""); w.position() != want {
			t.Fatalf("stepped back to %+v, want %+v", w.position(), want)
		}
	}
}

func TestActingInThePastBranchesAndCanBeUndone(t *testing.T) {
	w := played(t)
	all, end := w.room.world.Events(0), w.position().Now
	w.seek(gallery.ReadyOpensAt + 1)
	if w.send(`"command":{"op":"kill","node":"nobody"}`); len(w.room.Recording().Commands) != 2 {
		t.Error("a refused command dropped the future")
	}
	w.command(`{"op":"stop","node":"billing-2"}`)
	w.says("en", "branches at 00:00:12.001, without 1 later command.")
	if line := w.room.timeline(); line.End != gallery.ReadyOpensAt+1 || line.Stops[len(line.Stops)-1].Mark != replay.Fault {
		t.Errorf("the branch's timeline is %+v", line)
	}
	w.control("undo", "")
	if got := w.room.timeline().End; got != end {
		t.Errorf("the undone run ends at %d, want %d", got, end)
	}
	w.seek(end)
	w.hasEvents(all)
	if w.control("redo", ""); w.room.Recording().Commands[1].Command.Op() != "stop" {
		t.Error("Redo did not bring the branch back")
	}
}

func TestRestartIsUndoneEvenAfterManyBranches(t *testing.T) {
	w := played(t)
	all := w.room.world.Events(0)
	w.control("restart", "")
	for range 2 * maxUndos {
		w.command(sendPayment)
		w.control("step-back", "")
	}
	for range maxUndos {
		w.control("undo", "")
	}
	w.hasEvents(all)
}

func TestCommandRefusedOnReplayIsKeptSkippedAndReported(t *testing.T) {
	w := played(t)
	all := w.room.world.Events(0)
	// A base that names no command leaves them all to be replayed.
	edit := func(text string) error {
		return w.room.applyText(editorRequest{Text: text, Base: fingerprint(string(w.room.source))}, nil)
	}
	if err := edit("topics: ["); err == nil || w.room.Travelling() {
		t.Fatal("a broken scenario was opened")
	}
	for _, source := range []string{strings.Replace(string(gallery.Ready), "billing-1", "billing-9", 1), string(gallery.Ready)} {
		if err := edit(source); err != nil {
			t.Fatal(err)
		}
		if w.tick(); source != string(gallery.Ready) {
			w.says("en", "1 recorded command was refused on replay")
			w.says("zh", "有 1 条已记录的命令被拒绝")
		}
	}
	w.hasEvents(all)
}

func TestRunUntil(t *testing.T) {
	const unreported = `
topics: [orders]
groups: [{name: billing, subscribe: {orders: "*"}, members: [billing-1]}]
script:
  - {at: 0s, op: send, topic: orders}
  - {at: 1s, op: kill, node: billing-1}
  - {at: 1h, op: start, node: billing-1}
`
	for _, c := range []struct {
		source, quarry string
		kind           event.Kind
		from           int64
	}{
		{"", stage.DeadLetter, event.Stored, gallery.ReadyOpensAt + 100_000}, // after retries of 10 s, 30 s and 1 min
		{unreported, stage.Duplicate, event.Delivered, 3_600_000},
		{unreported, stage.Rebalance, event.Assigned, 3_600_000},
	} {
		w := watch(t, c.source)
		if c.source == "" {
			w.command(sendPayment)
		}
		w.control("run-until", c.quarry)
		w.wait(time.Minute)
		if told := w.room.told.event; told.Kind != c.kind || told.T < c.from || told.T != w.position().Now {
			t.Errorf("%s: at %+v it tells %+v", c.quarry, w.position(), told)
		}
	}
	w := watch(t, "")
	w.command(sendPayment)
	w.control("run-until", stage.Duplicate)
	w.wait(time.Minute)
	w.says("en", "No duplicate came")
}

func TestLongAdvanceIsSlicedAndCanBePaused(t *testing.T) {
	const day = 24 * 3_600_000
	w := watch(t, "")
	w.command(`{"op":"advance","by":"29d"}`)
	w.control("pause", "")
	if now := w.position().Now; !w.wait(time.Minute) || now == gallery.ReadyOpensAt || now > 2*day || w.position().Now != now {
		t.Errorf("paused at %d, and is now at %+v", now, w.position())
	}
}

func TestCommandWaitsForTheEndOfAReplay(t *testing.T) {
	w := watch(t, "")
	w.command(`{"op":"advance","by":"3d"}`)
	if w.command(sendPayment); !w.room.Travelling() {
		t.Fatal("the advance was too short for this test")
	}
	w.wait(time.Second)
	if commands := w.room.Recording().Commands; len(commands) != 1 || commands[0].At != gallery.ReadyOpensAt+3*24*3_600_000 {
		t.Errorf("commands = %+v", commands)
	}
}

func TestLogIsBounded(t *testing.T) {
	for command, fits := range map[string]int{
		`{"op":"heal"}`: replay.MaxCommands,
		fmt.Sprintf(`{"op":"send","topic":"orders","body":%q}`, strings.Repeat("x", 100<<10)): 2,
	} {
		w := watch(t, "")
		for range fits {
			w.command(command)
		}
		w.send(`"command":` + command)
		if frame := string(w.viewer.Frame()); !strings.Contains(frame, "at most 2000 commands or 256 kB") || w.position().Applied != fits {
			t.Errorf("%d commands were taken, and the refusal is %v", w.position().Applied, w.viewer.state.refusal)
		}
	}
}

func TestMarksSurviveInABoundedTimeline(t *testing.T) {
	w := played(t)
	w.command(`{"op":"send","topic":"orders","count":2000,"every":"7ms"}`)
	w.command(`{"op":"advance","by":"1m"}`)
	w.wait(time.Second)
	stops := w.room.timeline().Stops
	if len(stops) > replay.MaxStops || !slices.ContainsFunc(stops, func(s replay.Stop) bool { return s.Mark == replay.DeadLetter }) {
		t.Errorf("%d stops: %+v", len(stops), stops)
	}
}
