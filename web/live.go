package web

import (
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// liveTick is how often a watched live room sets its pages' clocks. clock.js stops after a longer silence.
const liveTick = time.Second

// LiveHost runs the world that real clients connect to. Its room calls it only while the world is locked.
type LiveHost interface {
	// World is another one after a reset.
	World() *engine.World
	Status() stage.Live
	Do(scenario.Command) error
	SetPaused(paused bool)
	Reset() error
	// SkipToDeadLetter returns at once. Status tells how it goes.
	SkipToDeadLetter(group string)
	// EndSkip stops a skip, or forgets why the last one failed.
	EndSkip()
}

// liveParts is what a live room does in place of pacing and replaying. It is an interface to keep it out of the WASM.
type liveParts interface {
	tick(now time.Time) (wake time.Time)
	apply(command scenario.Command) error
	control(v *Viewer, name, value string) (taken bool)
	dress(scene *stage.ViewModel, viewer viewerState)
	clock(viewer viewerState) pace.Clock
}

// liveRoom shows a world that its host runs.
type liveRoom struct {
	*Room
	host  LiveHost
	album album
}

// NewLiveRoom returns the room of real clients. Tick it whenever they have done something, even if nobody watches.
func NewLiveRoom(host LiveHost) *Room {
	r := &Room{}
	l := &liveRoom{Room: r, host: host}
	r.live = l
	l.follow()
	return r
}

// follow begins anew if the host has another world. The player and the pacer are never run.
func (l *liveRoom) follow() {
	world := l.host.World()
	if world == l.world {
		return
	}
	l.world, l.parsed, l.player = world, world.Scenario(), &replay.Player{World: world}
	l.run, l.edit, l.told, l.album = l.run+1, l.edit+1, telling{}, album{}
	l.repace()
	l.album.take(time.Time{}, l.Room)
}

func (l *liveRoom) tick(now time.Time) (wake time.Time) {
	l.follow()
	l.read()
	if l.album.behind {
		if !l.album.due(now, l.world.Now()) {
			return now.Add(stillGap)
		}
		l.album.take(now, l.Room)
	}
	if l.host.Status().Paused {
		return time.Time{}
	}
	return now.Add(liveTick)
}

// read takes in the new events. It narrates only the latest, since real clients wait meanwhile.
func (l *liveRoom) read() {
	const mostTold = 64
	var latest []event.Event
	for e := range l.world.EventsBefore(0) {
		if e.ID <= l.album.lastEvent {
			break
		}
		if l.album.note(e); len(latest) < mostTold {
			latest = append(latest, *e)
		}
	}
	if len(latest) > 0 {
		l.album.lastEvent = latest[0].ID
		slices.Reverse(latest)
		l.tell(latest)
	}
}

func (l *liveRoom) apply(command scenario.Command) error { return l.host.Do(command) }

// lookingControls are those of the sandbox that a page may use in the past, and changingControls the others that it may use.
var (
	lookingControls  = map[string]bool{"select": true, "tab": true, "dismiss": true, "choose": true, "why-ask": true}
	changingControls = map[string]bool{"look-up": true, "outcome": true, "send": true, "setting": true, "subscribe": true, "handler": true}
)

func (l *liveRoom) control(v *Viewer, name, value string) (taken bool) {
	v.catchUp()
	switch {
	case name == "seek", name == "why-seek":
		v.state.refusal = l.seek(&v.state, value)
	case name == "present":
		v.state.past, v.state.refusal = nil, nil
	case lookingControls[name]:
		return false
	case v.state.past != nil:
		v.state.refusal = refuse("live-past")
	case changingControls[name]:
		return false
	default:
		v.state.refusal = l.steer(name, value)
	}
	return true
}

func (l *liveRoom) steer(name, value string) error {
	switch name {
	case "play", "pause":
		l.host.SetPaused(name == "pause")
	case "next-timer":
		return l.nextTimer()
	case "skip-to-dead-letter":
		l.host.SkipToDeadLetter(value)
	case "end-skip":
		l.host.EndSkip()
	case "reset":
		return l.host.Reset()
	default:
		return refuse("live-only")
	}
	return nil
}

// nextTimer moves message time to the end of the earliest wait, after any simulated hops that lead to it.
func (l *liveRoom) nextTimer() error {
	const mostHops = 1000
	for range mostHops {
		next, _ := l.world.NextInstant()
		if wait, ok := l.world.NextWait(); ok && !wait.Minor || !l.world.InFlight() {
			break
		}
		if err := l.advanceTo(next); err != nil {
			return err
		}
	}
	if wait, ok := l.world.NextWait(); ok {
		return l.advanceTo(wait.Due)
	}
	return nil
}

func (l *liveRoom) advanceTo(t int64) error {
	return l.host.Do(scenario.Advance{By: time.Duration(max(1, t-l.world.Now())) * time.Millisecond})
}

// seek turns one page to a picture. The world goes on, as do the other pages.
func (l *liveRoom) seek(viewer *viewerState, value string) error {
	t, err := strconv.ParseInt(value, 10, 64)
	if err != nil || t < 0 {
		return refuse("bad-moment")
	}
	if viewer.past = l.album.at(t); t >= l.world.Now() {
		viewer.past = nil
	}
	return nil
}

func (l *liveRoom) dress(scene *stage.ViewModel, viewer viewerState) {
	status := l.host.Status()
	scene.Live, scene.Paused, scene.Speed = &status, status.Paused, 1
	scene.Timeline = stage.Timeline{Stops: l.album.stops(), Now: l.world.Now(), End: l.world.Now()}
	if past := viewer.past; past != nil {
		status.Past, status.LastEvent, status.Warnings = true, past.lastEvent, past.warnings
		scene.World, scene.Narrated, scene.NextWait, scene.Paused = past.world, past.told, nil, false
		scene.Timeline.Now, scene.Timeline.InPast = past.world.Now, true
		if viewer.selected == 0 {
			scene.Shown = past.latest
		}
	}
}

func (l *liveRoom) clock(viewer viewerState) pace.Clock {
	switch now := l.world.Now(); {
	case viewer.past != nil:
		return pace.Clock{Now: viewer.past.world.Now}
	case l.host.Status().Paused:
		return pace.Clock{Now: now}
	default:
		return pace.Clock{Now: now, Rate: 1, Until: now + 2*liveTick.Milliseconds()}
	}
}
