// Package figuremode plays a scenario as a figure in an article: an SVG picture whose clock stops at each caption.
// Package figure does the drawing. It is not for outside use.
package figuremode

import (
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/figure"
	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/words"
)

// mostKeys is how many keys a figure gives a colour of their own.
const mostKeys = 32

// Figure plays a scenario's view to one reader. It has neither the stage's regions nor its controls,
// so a host calls it in place of a room.Room and its room.Viewer.
type Figure struct {
	link     frame.Link
	timeline *playback.Timeline
	view     scenario.View
	picture  figure.Picture

	playing   bool
	shown     int       // counts the captions so far; the last of them is on show
	holdUntil time.Time // the reader is reading
	refusal   error

	run        int
	lastMotion event.ID // the last event whose motion was handed over
}

// HasView reports whether the room's scenario asks to be a figure.
func HasView(r *room.Room) bool { return r.Timeline().Scenario().View != nil }

// New takes over the timeline of a new room, and stands still at the view's start. A scenario without a view has a plain one.
func New(r *room.Room, lang string) *Figure {
	f := &Figure{timeline: r.Timeline()}
	if HasView(r) {
		f.view = *f.timeline.Scenario().View
	}
	f.picture = figure.Picture{Catalog: words.For(lang), Width: 700, Show: f.view.Show}
	f.Seek(f.view.Start)
	return f
}

// Seek sets off for a time, in a new world that no command has touched. Tick while it is Seeking.
func (f *Figure) Seek(to time.Duration) {
	t := f.timeline
	untouched := replay.Recording{Scenario: t.Recording().Scenario, Position: replay.Position{Now: to.Milliseconds()}}
	_ = t.Load(replay.Work{Recording: untouched}) // it has opened before
	f.run++
	f.lastMotion = 0
	f.shown, f.holdUntil = 0, time.Time{}
	f.picture.Keys = nil
	t.Watch(f.collectKey, func() {
		if f.captionDue() || f.over() {
			t.SetPaused(true)
		}
	})
	if to == 0 { // so that the first sends are seen to leave
		t.EndSeek(time.Time{})
	}
	for f.shown < len(f.view.Captions) && f.view.Captions[f.shown].At <= to {
		f.shown++
		if f.view.Captions[f.shown-1].At == to {
			break
		}
	}
}

// Seeking reports whether the world is still on its way to the time that Seek was given.
func (f *Figure) Seeking() bool { return f.timeline.Seeking() }

func (f *Figure) collectKey(e event.Event) {
	if keys := f.picture.Keys; e.Kind == event.Sending && len(keys) < mostKeys && !slices.Contains(keys, e.Key) {
		f.picture.Keys = append(keys, e.Key)
	}
}

func (f *Figure) captionDue() bool {
	return f.shown < len(f.view.Captions) && f.view.Captions[f.shown].At.Milliseconds() <= f.timeline.World().Now()
}

// over reports whether all is said, and nothing more will happen within the scenario's until.
func (f *Figure) over() bool {
	if f.shown < len(f.view.Captions) {
		return false
	}
	due, pending := f.timeline.NextChange()
	return !pending || due > f.timeline.Scenario().Until.Milliseconds()
}

// Tick is as room.Room.Tick.
func (f *Figure) Tick(now time.Time) (wake time.Time) {
	t := f.timeline
	t.ContinueSeek(now)
	if t.Seeking() {
		return now.Add(time.Millisecond)
	}
	switch {
	case !f.playing:
		return time.Time{}
	case now.Before(f.holdUntil):
		return f.holdUntil
	case f.captionDue():
		f.shown++
		f.hold(now)
	case f.over():
		f.playing = false
	default:
		if t.Paused() {
			t.SetPaused(false)
		}
		f.aimAtNextCaption()
		if wake := t.Tick(now); !wake.IsZero() {
			return wake
		}
	}
	return now.Add(time.Millisecond)
}

// aimAtNextCaption keeps the clock running to a caption even if nothing else is left to happen.
func (f *Figure) aimAtNextCaption() {
	if f.shown < len(f.view.Captions) {
		f.timeline.WaitFor(f.view.Captions[f.shown].At.Milliseconds())
	} else {
		f.timeline.WaitFor()
	}
}

// hold stops the clock for the caption on show.
func (f *Figure) hold(now time.Time) {
	if f.shown == 0 {
		return
	}
	switch caption := &f.view.Captions[f.shown-1]; {
	case caption.Pause:
		f.playing = false
	case caption.Hold != nil:
		f.holdUntil = now.Add(*caption.Hold)
	case !f.over(): // by bytes, since a Chinese character takes about as long as three letters
		f.holdUntil = now.Add(time.Second + time.Duration(len(f.Caption().String()))*25*time.Millisecond)
	}
}

// Receive is as room.Viewer.Receive.
func (f *Figure) Receive(now time.Time, msg []byte) (changed bool) {
	message, fresh := f.link.Read(msg)
	if !fresh || message.Hello != nil {
		return false
	}
	f.link.Applied = message.ID
	f.refusal = nil
	n, _ := strconv.Atoi(message.Value)
	switch message.Control {
	case "":
		f.command(now, message.Command)
	case "width":
		f.picture.Width = min(max(n, figure.MinWidth), figure.MaxWidth)
	case "pause":
		f.playing = false
		f.timeline.SetPaused(true)
	case "play":
		f.playing, f.holdUntil = true, time.Time{}
	case "caption":
		if n >= 0 && n < len(f.view.Captions) {
			f.Seek(max(f.view.Captions[n].At, f.view.Start))
			f.shown, f.playing = n+1, true
			f.hold(now)
		}
	case "restart":
		f.Seek(f.view.Start)
		fallthrough
	case "autoplay":
		f.playing = true
		f.hold(now)
	}
	return true
}

func (f *Figure) command(now time.Time, text []byte) {
	ended := f.over()
	command, err := room.ParseCommand(text)
	if err == nil {
		err = f.timeline.Apply(now, command)
	}
	f.refusal = err
	f.playing = f.playing || ended
}
