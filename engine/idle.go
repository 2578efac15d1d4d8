package engine

import (
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/view"
)

// Heartbeats, route polls and long polls go on when nothing happens, and a wide scene has thousands each second.
// A world that has run many of them without an event sleeps: its clock moves on, and they move with it unrun.
// Whether it sleeps depends on the world alone, not on how RunUntil was called, so a replay sleeps at the same time.
const (
	// idleTimers take a small scene days to reach, so its routine traffic is simulated in full.
	idleTimers = 300_000
	// routinePeriod is a multiple of every routine period. Timers that move by whole periods stay on their grids.
	routinePeriod = sim.Minute
	// settleTime outlasts what an event sets going without declaring a wait: a lease lapsing, and offsets being saved and copied.
	settleTime = 65 * sim.Second
	// wakeEarly is how long before a wait ends that routine traffic resumes, since a few short timers in a row may be what ends it.
	wakeEarly = 5 * sim.Minute
)

type idleness struct {
	lastEvent int64
	timers    int // run since then, or since sleep was last considered

	asleep       bool
	since, until int64
}

// considerSleep follows each timer.
func (w *World) considerSleep() {
	idle, now := &w.idle, w.Now()
	idle.timers++
	quiet := now - idle.lastEvent
	if idle.timers < idleTimers || quiet <= settleTime || w.gateway != nil || w.Halted() != nil {
		return
	}
	idle.timers = 0
	next := min(w.env.NextLong(), w.endOfTime()+2*routinePeriod)
	w.declareWaits(func(wait view.Wait) {
		// A minor wait that outlasts every routine timer is one that recurs, such as a pull that keeps failing.
		if !wait.Minor || quiet <= sim.RoutineSpan {
			next = min(next, wait.Due-wakeEarly)
		}
	})
	if periods := (next - now) / routinePeriod; periods > 0 && w.net.Steady() {
		idle.asleep, idle.since, idle.until = true, now, now+periods*routinePeriod
	}
}

// sleepUntil moves a sleeping world to a time, or to the end of its sleep if that comes first.
func (w *World) sleepUntil(t int64) {
	if by := min(t, w.idle.until) - w.Now(); by > 0 {
		w.shift(by)
	}
	w.idle.asleep = w.Now() < w.idle.until
}

// wake ends a sleep for a command. It goes back to the last whole period, and runs the routine traffic from there.
func (w *World) wake() {
	if now := w.Now(); w.idle.asleep {
		w.shift(-(now - w.idle.since) % routinePeriod)
		w.idle = idleness{lastEvent: now}
		w.runTo(now)
	}
}

func (w *World) shift(by int64) {
	w.env.Shift(by)
	w.net.Shift(by)
	for _, b := range w.brokers {
		b.Shift(by)
	}
	for m := range w.simulatedMembers() {
		m.Shift(by)
	}
}
