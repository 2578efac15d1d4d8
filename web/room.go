// Package web paces a world and turns it into pages and frames. It is not for outside use.
package web

import (
	_ "embed"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/pace"
)

//go:embed ready.yaml
var readyScene []byte

// readyOpensAt is the virtual ms at which the ready scene opens: its script has played and its offsets are reported.
const readyOpensAt = 12_000

// Room owns a world and its pace. It has no goroutine and no lock: a host makes one call at a time.
// What it does must depend only on those calls and their arguments, because the WASM host recovers
// from a crash by repeating them.
type Room struct {
	source []byte // the scenario's text
	ready  bool   // source is the ready scene

	run   int // counts restarts
	world *engine.World
	pacer *pace.Pacer
	log   []Applied
	told  telling

	workshop workshop
}

// Applied is a command that a room's world accepted, at a virtual ms.
type Applied struct {
	At      int64
	Command scenario.Command
}

// NewRoom opens a scenario, or the ready scene if source is nil.
func NewRoom(source []byte) (*Room, error) {
	r := &Room{source: source, ready: source == nil}
	if r.ready {
		r.source = readyScene
	}
	if err := r.restart(); err != nil {
		return nil, err
	}
	return r, nil
}

// Tick moves the room to now, and returns when to call it next: zero if there is nothing to wake for.
// Hosts also call it when a page connects and after each command or control. They do not call it
// while no page is connected, and now is not the page's clock, so give the page durations.
func (r *Room) Tick(now time.Time) (wake time.Time) {
	wake = r.pacer.Tick(now)
	if other := r.tickWorkshop(now); wake.IsZero() || !other.IsZero() && other.Before(wake) {
		return other
	}
	return wake
}

// Log returns the commands applied since the last restart, in order. With the scenario, they replay the run.
func (r *Room) Log() []Applied { return r.log }

// restart begins the scenario again, playing, at the speed that was chosen.
func (r *Room) restart() error {
	parsed, err := scenario.Parse(r.source)
	if err != nil {
		return err
	}
	world, err := engine.New(parsed)
	if err != nil {
		return err
	}
	for r.ready && !world.RunUntil(readyOpensAt) {
	}
	speed := pace.Story
	if r.pacer != nil {
		speed = r.pacer.Speed()
	}
	r.run, r.world, r.log, r.told, r.pacer = r.run+1, world, nil, telling{}, nil
	r.pacer = pace.New(world, r.tell)
	r.pacer.SetSpeed(speed)
	if r.ready {
		r.told = telling{latest: r.told.latest}
	}
	return nil
}

// apply is the one way in for a command. A refusal changes nothing.
func (r *Room) apply(now time.Time, command scenario.Command) error {
	at := r.world.Now()
	if err := r.world.Do(command); err != nil {
		return err
	}
	r.log = append(r.log, Applied{At: at, Command: command})
	r.pacer.Commanded(now)
	return nil
}
