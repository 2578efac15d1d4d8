package livemode

import (
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/refusal"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/stage"
)

// mode is the room.Mode of room live. It has no panels or work of its own.
type mode struct{ driver *driver }

func (mode) Describe(*stage.ViewModel)       {}
func (mode) Work(time.Time) (wake time.Time) { return time.Time{} }

// Control lets a page look back at any time, but change the world only while it looks at the present.
func (m mode) Control(name string) room.Control {
	switch name {
	case "seek", "why-seek":
		return m.lookBack
	case "present":
		return room.Always(func(v *room.Viewer, _ string) { v.LookAt(nil) })
	}
	return func(v *room.Viewer, now time.Time, value string) error {
		if v.InPast() {
			return refusal.New("live-past")
		}
		if form, ok := room.FormControls[name]; ok {
			return form(v, now, value)
		}
		return m.controlHost(name, value)
	}
}

// lookBack turns one page to a snapshot. The world goes on, as do the other pages.
func (m mode) lookBack(v *room.Viewer, _ time.Time, value string) error {
	ms, err := room.ParseMoment(value)
	if err != nil {
		return err
	}
	if past := m.driver.history.at(ms); past != nil && ms < m.driver.world.Now() {
		v.LookAt(past)
	} else {
		v.LookAt(nil)
	}
	return nil
}

// controlHost refuses every control that it does not know, since the others of the sandbox need a replay.
func (m mode) controlHost(name, value string) error {
	host := m.driver.host
	switch name {
	case "play", "pause":
		host.SetPaused(name == "pause")
	case "next-timer":
		return m.nextTimer()
	case "skip-to-dead-letter":
		host.SkipToDeadLetter(value)
	case "end-skip":
		host.EndSkip()
	case "reset":
		return host.Reset()
	default:
		return refusal.New("live-only")
	}
	return nil
}

// nextTimer moves message time to the end of the earliest wait, after any simulated hops that lead to it.
func (m mode) nextTimer() error {
	const mostHops = 1000
	world := m.driver.world
	for range mostHops {
		if _, ok := m.driver.nextWait(); ok || !world.InFlight() {
			break
		}
		next, _ := world.NextInstant()
		if err := m.advanceTo(next); err != nil {
			return err
		}
	}
	if wait, ok := world.NextWait(); ok {
		return m.advanceTo(wait.Due)
	}
	return nil
}

func (m mode) advanceTo(ms int64) error {
	by := max(1, ms-m.driver.world.Now())
	return m.driver.host.Do(scenario.Advance{By: time.Duration(by) * time.Millisecond})
}
