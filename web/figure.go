package web

import (
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/figure"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/words"
)

// mostKeys is how many keys a figure gives a colour of their own.
const mostKeys = 32

// Figure plays a scenario's view to one reader: a room whose clock stops at each caption. A host calls it as it
// would a Room and its Viewer.
type Figure struct {
	link
	room    *Room
	view    scenario.View
	picture figure.Picture

	playing   bool
	shown     int       // counts the captions so far; the last of them is on show
	holdUntil time.Time // the reader is reading
	refusal   error

	run   int
	flown event.ID
}

// HasView reports whether the room's scenario asks to be a figure.
func (r *Room) HasView() bool { return r.parsed.View != nil }

// NewFigure takes over a new room, and stands still at the view's start. A scenario without a view has a plain one.
func NewFigure(r *Room, lang string) *Figure {
	f := &Figure{room: r}
	if r.HasView() {
		f.view = *r.parsed.View
	}
	f.picture = figure.Picture{Catalog: words.For(lang), Width: 700, Show: f.view.Show}
	f.Seek(f.view.Start)
	return f
}

// Seek sets off for a time, in a new world that no command has touched. Tick until the room has arrived.
func (f *Figure) Seek(to time.Duration) {
	r := f.room
	_ = r.load(replay.Work{Recording: replay.Recording{Scenario: r.source, Position: replay.Position{Now: to.Milliseconds()}}}) // it has opened before
	f.run, f.flown, f.shown, f.holdUntil, f.picture.Keys = f.run+1, 0, 0, time.Time{}, nil
	r.player.Observe = f.observe
	r.player.Settled = func() {
		if f.captionDue() || f.over() {
			r.pacer.SetPaused(true)
		}
	}
	if to == 0 { // so that the first sends are seen to leave
		r.arrive(time.Time{})
	}
	for f.shown < len(f.view.Captions) && f.view.Captions[f.shown].At <= to {
		if f.shown++; f.view.Captions[f.shown-1].At == to {
			break
		}
	}
}

func (f *Figure) observe(e event.Event) {
	f.room.observe(e)
	if keys := f.picture.Keys; e.Kind == event.Sending && len(keys) < mostKeys && !slices.Contains(keys, e.Key) {
		f.picture.Keys = append(keys, e.Key)
	}
}

func (f *Figure) captionDue() bool {
	return f.shown < len(f.view.Captions) && f.view.Captions[f.shown].At.Milliseconds() <= f.room.world.Now()
}

// over reports whether all is said, and nothing more will happen within the scenario's until.
func (f *Figure) over() bool {
	if f.shown < len(f.view.Captions) {
		return false
	}
	due, pending := pace.NextChange(f.room.player)
	return !pending || due > f.room.parsed.Until.Milliseconds()
}

// Tick is as Room.Tick.
func (f *Figure) Tick(now time.Time) (wake time.Time) {
	r := f.room
	if r.travel(now); r.trip != nil {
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
		if r.pacer.Paused() {
			r.pacer.SetPaused(false)
		}
		f.aimAtNextCaption()
		if wake = r.pacer.Tick(now); !wake.IsZero() {
			return wake
		}
	}
	return now.Add(time.Millisecond)
}

// aimAtNextCaption records an empty command at its time, so that the pacer makes for it as for any wait.
func (f *Figure) aimAtNextCaption() {
	commands := f.room.Recording().Past()
	if f.shown < len(f.view.Captions) {
		commands = append(commands, replay.Timed{At: f.view.Captions[f.shown].At.Milliseconds(), Command: replay.Script(nil)})
	}
	f.room.player.SetCommands(commands)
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

// Receive is as Viewer.Receive.
func (f *Figure) Receive(now time.Time, msg []byte) (changed bool) {
	message, fresh := f.read(msg)
	if !fresh || message.Hello != nil {
		return false
	}
	f.applied, f.refusal = message.ID, nil
	n, _ := strconv.Atoi(message.Value)
	switch message.Control {
	case "":
		f.command(now, message.Command)
	case "width":
		f.picture.Width = min(max(n, figure.MinWidth), figure.MaxWidth)
	case "pause":
		f.playing = false
		f.room.pacer.SetPaused(true)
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
	command, err := parseForm(text)
	if err == nil {
		err = f.room.apply(now, command)
	}
	f.refusal, f.playing = err, f.playing || ended
}
