// Package room joins a world to the pages that look at it. It is not for outside use.
//
// A Room gets its world from a Driver, and its controls from a Mode. Packages sandbox, lessonmode and livemode
// each make such a pair, and this package knows none of them.
//
//	viewer    one page's link to a room; render makes its frames, and cache shares them among pages
//	control   what a page can ask for besides a command
//	autosave  the copy of the work that a browser keeps
//	audience  who presents, and who watches
//	feed      the events, for a page that embeds a room
package room

import (
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/narration"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/stage"
)

// Driver runs a room's world: it is a playback.Timeline, or the world of real clients. It knows no viewer.
type Driver interface {
	// World is for reading. It may be another one after any call.
	World() *engine.World
	// Tick moves the world on to now, and returns when to call it next: zero if there is nothing to wake for.
	Tick(now time.Time) (wake time.Time)
	// Apply carries out a command. A refusal changes nothing.
	Apply(now time.Time, command scenario.Command) error

	// Counts says how many runs have begun and how often the clock has jumped, so that viewers can drop what is out of date.
	Counts() (runs, jumps int)
	Clock() pace.Clock
	Narration() narration.Narration
	// Describe fills in what every viewer is shown of the clock and of the run's past.
	Describe(model *stage.ViewModel)

	Memory
}

// Memory is how a driver takes part in its host's budget. One that cannot replay its world never suspends.
type Memory interface {
	// Meter counts all that the room holds.
	Meter() *budget.Meter
	// Suspend gives the world up until the next tick that has memory for it, and reports false if there was nothing to give.
	Suspend() bool
	SuspendIfTooLarge()
	Suspended() bool
}

// Mode is what kind of room it is: what its pages may do, and what they see around the stage.
type Mode interface {
	// Control returns the control of that name, or nil to ignore it. The room has the personal controls itself.
	Control(name string) Control
	// Describe adds the mode's own panels to what a viewer sees.
	Describe(model *stage.ViewModel)
	// Work does a slice of any long work after each tick, and returns when to call it next: zero if there is none.
	Work(now time.Time) (wake time.Time)
}

// Room is a world and all that its viewers have in common. It has no goroutine and no lock: a host makes one call at a time.
// What it does must depend only on those calls and their arguments, because the WASM host recovers
// from a crash by repeating them.
type Room struct {
	driver   Driver
	mode     Mode
	autosave autosave
	audience audience
}

// New returns a room whose work is not saved.
func New(driver Driver, mode Mode) *Room { return &Room{driver: driver, mode: mode} }

// Tick moves the room to now, and returns when to call it next: zero if there is nothing to wake for.
// Hosts also call it when a page connects and after each command or control. They do not call it
// while no page is connected, and now is not the page's clock, so give the page durations.
func (r *Room) Tick(now time.Time) (wake time.Time) {
	wake = r.driver.Tick(now)
	if work := r.mode.Work(now); wake.IsZero() || !work.IsZero() && work.Before(wake) {
		return work
	}
	return wake
}

// World is for reading. It may be another one after any call.
func (r *Room) World() *engine.World { return r.driver.World() }

// Run counts the scenarios that the room has begun, restarts too.
func (r *Room) Run() int {
	runs, _ := r.driver.Counts()
	return runs
}

// Mode is the one that the room was made with.
func (r *Room) Mode() Mode { return r.mode }

// Memory is the driver's.
func (r *Room) Memory() Memory { return r.driver }

// Timeline is the driver, for those who store or copy a recording. It is nil if the driver keeps none.
func (r *Room) Timeline() *playback.Timeline {
	timeline, _ := r.driver.(*playback.Timeline)
	return timeline
}

// UseBudget bounds the room by an account, and reports false if it does not fit even when it is suspended.
func (r *Room) UseBudget(account *budget.Account) bool {
	r.driver.Meter().Use(account)
	r.driver.SuspendIfTooLarge()
	return r.driver.Meter().Fits()
}
