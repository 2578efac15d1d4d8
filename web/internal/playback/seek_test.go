package playback_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/stage"
)

func TestSeekGivesTheSameEventsInEitherDirection(t *testing.T) {
	w := roomtest.Played(t)
	all := w.World().Events(0)
	for i := range all {
		at := all[i*37%len(all)].T
		w.SeekTo(at)
		w.HasEvents(slices.DeleteFunc(slices.Clone(all), func(e event.Event) bool { return e.T > at }))
		if !w.Wait(time.Minute) || w.Position().Now != at {
			t.Fatalf("a seek to %d did not pause there: %+v", at, w.Position())
		}
	}
}

func TestSeekNarratesItsInstant(t *testing.T) {
	w := roomtest.Played(t)
	for _, e := range w.World().Events(0) {
		if e.Kind == event.Stopped || e.Reason == "dead-letter" {
			if w.SeekTo(e.T); *w.Timeline().Narration().Event != e {
				t.Errorf("at %d it tells %+v, want %+v", e.T, w.Timeline().Narration().Event, e)
			}
		}
	}
}

func TestBadSeekIsRefused(t *testing.T) {
	for _, value := range []string{"", "soon", "-1", "2592000001"} {
		w := roomtest.Sandbox(t, "")
		if w.Control("seek", value); w.Viewer.Refusal() == nil || w.Position().Now != gallery.ReadyOpensAt {
			t.Errorf("seek %q went to %+v", value, w.Position())
		}
	}
}

func TestPlayingOnReplaysTheRecordedFuture(t *testing.T) {
	w := roomtest.Played(t)
	all := w.World().Events(0)
	w.SeekTo(5000)
	w.Control("play", "")
	w.Wait(10 * time.Minute)
	w.HasEvents(all)
}

func TestStepBackRetracesSteps(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Control("pause", "")
	visited := []replay.Position{w.Position()}
	w.Command(roomtest.SendPayment)
	for range 8 {
		visited = append(visited, w.Position())
		w.Control("step", "")
	}
	for _, want := range slices.Backward(visited) {
		if w.Control("step-back", ""); w.Position() != want {
			t.Fatalf("stepped back to %+v, want %+v", w.Position(), want)
		}
	}
}

func TestActingInThePastBranchesAndCanBeUndone(t *testing.T) {
	w := roomtest.Played(t)
	all, end := w.World().Events(0), w.Position().Now
	w.SeekTo(gallery.ReadyOpensAt + 1)
	if w.Send(`"command":{"op":"kill","node":"nobody"}`); len(w.Timeline().Recording().Commands) != 2 {
		t.Error("a refused command dropped the future")
	}
	w.Command(`{"op":"stop","node":"billing-2"}`)
	w.Says("en", "branches at 00:00:12.001, without 1 later command.")
	if line := w.Scrubber(); line.End != gallery.ReadyOpensAt+1 || line.Stops[len(line.Stops)-1].Mark != replay.Fault {
		t.Errorf("the branch's timeline is %+v", line)
	}
	w.Control("undo", "")
	if got := w.Scrubber().End; got != end {
		t.Errorf("the undone run ends at %d, want %d", got, end)
	}
	w.SeekTo(end)
	w.HasEvents(all)
	if w.Control("redo", ""); w.Timeline().Recording().Commands[1].Command.Op() != "stop" {
		t.Error("Redo did not bring the branch back")
	}
}

func TestRestartIsUndoneEvenAfterManyBranches(t *testing.T) {
	w := roomtest.Played(t)
	all := w.World().Events(0)
	w.Control("restart", "")
	for range 2 * playback.MaxUndos {
		w.Command(roomtest.SendPayment)
		w.Control("step-back", "")
	}
	for range playback.MaxUndos {
		w.Control("undo", "")
	}
	w.HasEvents(all)
}

func TestCommandRefusedOnReplayIsKeptSkippedAndReported(t *testing.T) {
	w := roomtest.Played(t)
	all := w.World().Events(0)
	// A base that names no command leaves them all to be replayed.
	edit := func(text string) error {
		request := roomtest.EditorRequest{Text: text, Base: playback.Fingerprint(w.Timeline().Recording().Scenario)}
		err := w.Room.Mode().Control("apply-text")(w.Viewer, w.Now, string(must.JSON(request)))
		if mistakes := w.Viewer.ViewModel().Editor.Answer.Mistakes; mistakes != nil {
			return mistakes
		}
		return err
	}
	if err := edit("topics: ["); err == nil || w.Timeline().Seeking() {
		t.Fatal("a broken scenario was opened")
	}
	for _, source := range []string{strings.Replace(string(gallery.Ready), "billing-1", "billing-9", 1), string(gallery.Ready)} {
		if err := edit(source); err != nil {
			t.Fatal(err)
		}
		if w.Tick(); source != string(gallery.Ready) {
			w.Says("en", "1 recorded command was refused on replay")
			w.Says("zh", "有 1 条已记录的命令被拒绝")
		}
	}
	w.HasEvents(all)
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
		source, target string
		kind           event.Kind
		from           int64
	}{
		{"", stage.DeadLetter, event.Stored, gallery.ReadyOpensAt + 100_000}, // after retries of 10 s, 30 s and 1 min
		{unreported, stage.Duplicate, event.Delivered, 3_600_000},
		{unreported, stage.Rebalance, event.Assigned, 3_600_000},
	} {
		w := roomtest.Sandbox(t, c.source)
		if c.source == "" {
			w.Command(roomtest.SendPayment)
		}
		w.Control("run-until", c.target)
		w.Wait(time.Minute)
		if told := w.Timeline().Narration().Event; told.Kind != c.kind || told.T < c.from || told.T != w.Position().Now {
			t.Errorf("%s: at %+v it tells %+v", c.target, w.Position(), told)
		}
	}
	w := roomtest.Sandbox(t, "")
	w.Command(roomtest.SendPayment)
	w.Control("run-until", stage.Duplicate)
	w.Wait(time.Minute)
	w.Says("en", "No duplicate came")
}

func TestLongAdvanceIsSlicedAndCanBePaused(t *testing.T) {
	const day = 24 * 3_600_000
	w := roomtest.Sandbox(t, "")
	w.Command(`{"op":"advance","by":"29d"}`)
	w.Control("pause", "")
	if now := w.Position().Now; !w.Wait(time.Minute) || now == gallery.ReadyOpensAt || now > 2*day || w.Position().Now != now {
		t.Errorf("paused at %d, and is now at %+v", now, w.Position())
	}
}

func TestCommandWaitsForTheEndOfAReplay(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Command(`{"op":"advance","by":"3d"}`)
	if w.Command(roomtest.SendPayment); !w.Timeline().Seeking() {
		t.Fatal("the advance was too short for this test")
	}
	w.Wait(time.Second)
	if commands := w.Timeline().Recording().Commands; len(commands) != 1 || commands[0].At != gallery.ReadyOpensAt+3*24*3_600_000 {
		t.Errorf("commands = %+v", commands)
	}
}

func TestLogIsBounded(t *testing.T) {
	for command, fits := range map[string]int{
		`{"op":"heal"}`: replay.MaxCommands,
		fmt.Sprintf(`{"op":"send","topic":"orders","body":%q}`, strings.Repeat("x", 100<<10)): 2,
	} {
		w := roomtest.Sandbox(t, "")
		for range fits {
			w.Command(command)
		}
		w.Send(`"command":` + command)
		if frame := string(w.Viewer.Frame()); !strings.Contains(frame, "at most 2000 commands or 256 kB") || w.Position().Applied != fits {
			t.Errorf("%d commands were taken, and the refusal is %v", w.Position().Applied, w.Viewer.Refusal())
		}
	}
}

func TestMarksSurviveInABoundedTimeline(t *testing.T) {
	w := roomtest.Played(t)
	w.Command(`{"op":"send","topic":"orders","count":2000,"every":"7ms"}`)
	w.Command(`{"op":"advance","by":"1m"}`)
	w.Wait(time.Second)
	stops := w.Scrubber().Stops
	if len(stops) > replay.MaxStops || !slices.ContainsFunc(stops, func(s replay.Stop) bool { return s.Mark == replay.DeadLetter }) {
		t.Errorf("%d stops: %+v", len(stops), stops)
	}
}
