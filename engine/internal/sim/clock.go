// Package sim is what every part of a world shares: the virtual clock, the event record and seeded chance.
//
// Nothing in a world runs by itself or blocks. Code that would wait sets a timer, or passes a function for what comes next, and
// the world runs the timers in order. Start at Clock in clock.go. Then read Process, whose timers end when a node is killed;
// Env, which records events and their causes; and Pool, which stands for threads. steps.go has the two loops that such code
// needs.
package sim

import "github.com/mqlab/mqlab/engine/event"

// Virtual time is counted in ms.
const (
	Second int64 = 1000
	Minute       = 60 * Second
	Hour         = 60 * Minute
)

// Clock is a heap of timers. Those due at one instant run in the order that they were set.
type Clock struct {
	now   int64
	set   uint64
	heap  []slot
	cause event.ID // of whatever is running; a timer inherits it
}

// slot repeats a timer's place in time, so that ordering the heap follows no pointer.
type slot struct {
	due   int64
	order uint64
	timer *Timer
}

func (a slot) before(b slot) bool { return a.due < b.due || a.due == b.due && a.order < b.order }

// Timer is a pending call. Its methods accept nil, which is a timer that is not pending.
type Timer struct {
	since, due int64
	place      int // in the heap, from 1; 0 once run or cancelled
	cause      event.ID
	clock      *Clock
	process    *Process
	run        func()
}

// Now is the virtual time.
func (c *Clock) Now() int64 { return c.now }

// At sets a timer. A time in the past means now.
func (c *Clock) At(due int64, run func()) *Timer {
	t := &Timer{since: c.now, due: max(due, c.now), cause: c.cause, clock: c, run: run}
	c.set++
	c.heap = append(c.heap, slot{})
	c.up(len(c.heap)-1, slot{t.due, c.set, t})
	return t
}

// After sets a timer that far from now.
func (c *Clock) After(delay int64, run func()) *Timer { return c.At(c.now+delay, run) }

// Next is the time of the earliest timer.
func (c *Clock) Next() (int64, bool) {
	if len(c.heap) == 0 {
		return 0, false
	}
	return c.heap[0].due, true
}

// Timers counts those that are set.
func (c *Clock) Timers() int { return len(c.heap) }

// RunNext runs the earliest timer if it is due by the given time.
func (c *Clock) RunNext(by int64) bool {
	if len(c.heap) == 0 || c.heap[0].due > by {
		return false
	}
	t := c.heap[0].timer
	c.remove(0)
	c.now, c.cause = t.due, t.cause
	if t.process == nil || !t.process.ended {
		t.run()
	}
	return true
}

// MoveTo passes idle time. No timer may be due before it.
func (c *Clock) MoveTo(now int64) { c.now, c.cause = max(c.now, now), 0 }

// Pending says whether the timer will still run.
func (t *Timer) Pending() bool {
	return t != nil && t.place > 0 && (t.process == nil || !t.process.ended)
}

// Since is when the timer was set.
func (t *Timer) Since() int64 { return t.since }

// Due is when it runs.
func (t *Timer) Due() int64 { return t.due }

// Blame gives it the cause of whatever is running.
func (t *Timer) Blame() { t.cause = t.clock.cause }

// Cancel keeps it from running.
func (t *Timer) Cancel() {
	if t != nil && t.place > 0 {
		t.clock.remove(t.place - 1)
	}
}

// The heap is written out because container/heap's interface calls would dominate a run.

func (c *Clock) remove(i int) {
	last := len(c.heap) - 1
	moved := c.heap[last]
	c.heap[i].timer.place = 0
	c.heap[last].timer, c.heap = nil, c.heap[:last]
	if i < last {
		c.up(c.down(i, moved), moved)
	}
}

func (c *Clock) put(i int, s slot) { c.heap[i], s.timer.place = s, i+1 }

// up puts a slot into the hole at i, or above it.
func (c *Clock) up(i int, s slot) {
	for parent := (i - 1) / 2; i > 0 && s.before(c.heap[parent]); i, parent = parent, (parent-1)/2 {
		c.put(i, c.heap[parent])
	}
	c.put(i, s)
}

// down sinks the hole at i below all that come before a slot.
func (c *Clock) down(i int, s slot) int {
	for {
		child := 2*i + 1
		if child+1 < len(c.heap) && c.heap[child+1].before(c.heap[child]) {
			child++
		}
		if child >= len(c.heap) || !c.heap[child].before(s) {
			return i
		}
		c.put(i, c.heap[child])
		i = child
	}
}
