package playback

import (
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// Paused reports whether only Step, NextTimer and seeks move the clock.
func (t *Timeline) Paused() bool { return t.pacer.Paused() }

// SetPaused stops or starts the clock. A seek goes on.
func (t *Timeline) SetPaused(paused bool) { t.pacer.SetPaused(paused) }

// Pause stops the clock, and also ends a seek where it has got to.
func (t *Timeline) Pause(now time.Time) {
	t.pacer.SetPaused(true)
	if t.seek != nil && !t.Suspended() {
		t.reach = max(t.reach, t.Recording().Position.Now)
		t.EndSeek(now)
	}
}

// Step pauses after the next instant that has something to narrate.
func (t *Timeline) Step() { t.pacer.Step() }

// NextTimer jumps to the end of the earliest wait.
func (t *Timeline) NextTimer() { t.pacer.NextTimer() }

// Speed is pace.Story or a multiple of real time.
func (t *Timeline) Speed() float64 { return t.pacer.Speed() }

// SetSpeed ignores a speed that the screen does not offer.
func (t *Timeline) SetSpeed(speed float64) {
	if slices.Contains(stage.Speeds, speed) {
		t.pacer.SetSpeed(speed)
	}
}

// Clock says how the clock will run until the next tick.
func (t *Timeline) Clock() pace.Clock { return t.pacer.Clock() }

// NextChange is the earliest time at which more than distant housekeeping may happen, if any may.
func (t *Timeline) NextChange() (due int64, pending bool) { return pace.NextChange(t.player) }

// WaitFor drops the recorded future, and makes the clock run on to each of these virtual times, as it does to the end of a wait.
// It does so by recording an empty command at each.
func (t *Timeline) WaitFor(times ...int64) {
	commands := t.Recording().Past()
	for _, at := range times {
		commands = append(commands, replay.Timed{At: at, Command: replay.Script(nil)})
	}
	t.player.SetCommands(commands)
}

// Watch has observe called with each event and settled after each instant, until the world is replaced.
func (t *Timeline) Watch(observe func(event.Event), settled func()) {
	t.player.Observe = func(e event.Event) {
		t.observe(e)
		observe(e)
	}
	t.player.Settled = settled
}

// resetPacer makes a pacer that starts from the present, with the choices of the one before.
func (t *Timeline) resetPacer() {
	old := t.pacer
	t.jumps++
	t.pacer = pace.New(t.player, func(events []event.Event) { t.narration.Add(events, t.pacer.Followed()) })
	if old != nil {
		t.pacer.SetSpeed(old.Speed())
		t.pacer.SetPaused(old.Paused())
	}
}
