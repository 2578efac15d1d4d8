// Package sim is what every part of a world shares: the virtual clock, the event record and seeded chance.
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
	heap  []*Timer
	cause event.ID // of whatever is running; a timer inherits it
}

// Timer is a pending call. Its methods accept nil, which is a timer that is not pending.
type Timer struct {
	since, due int64
	order      uint64
	index      int // in the heap; -1 once run or cancelled
	cause      event.ID
	clock      *Clock
	process    *Process
	run        func()
}

// Now is the virtual time.
func (c *Clock) Now() int64 { return c.now }

// At sets a timer. A time in the past means now.
func (c *Clock) At(due int64, run func()) *Timer {
	c.set++
	t := &Timer{since: c.now, due: max(due, c.now), order: c.set, index: len(c.heap), cause: c.cause, clock: c, run: run}
	c.heap = append(c.heap, t)
	c.up(t.index)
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

// RunNext runs the earliest timer if it is due by the given time.
func (c *Clock) RunNext(by int64) bool {
	if len(c.heap) == 0 || c.heap[0].due > by {
		return false
	}
	t := c.heap[0]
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
	return t != nil && t.index >= 0 && (t.process == nil || !t.process.ended)
}

// Since is when the timer was set.
func (t *Timer) Since() int64 { return t.since }

// Due is when it runs.
func (t *Timer) Due() int64 { return t.due }

// Blame gives it the cause of whatever is running.
func (t *Timer) Blame() { t.cause = t.clock.cause }

// Cancel keeps it from running.
func (t *Timer) Cancel() {
	if t != nil && t.index >= 0 {
		t.clock.remove(t.index)
	}
}

func (c *Clock) remove(i int) {
	last := len(c.heap) - 1
	c.swap(i, last)
	c.heap[last].index = -1
	c.heap[last] = nil
	c.heap = c.heap[:last]
	if i < last {
		c.down(i)
		c.up(i)
	}
}

// The heap is written out because container/heap's interface calls would dominate a run.
func (c *Clock) before(i, j int) bool {
	a, b := c.heap[i], c.heap[j]
	return a.due < b.due || a.due == b.due && a.order < b.order
}

func (c *Clock) swap(i, j int) {
	c.heap[i], c.heap[j] = c.heap[j], c.heap[i]
	c.heap[i].index, c.heap[j].index = i, j
}

func (c *Clock) up(i int) {
	for parent := (i - 1) / 2; i > 0 && c.before(i, parent); i, parent = parent, (parent-1)/2 {
		c.swap(i, parent)
	}
}

func (c *Clock) down(i int) {
	for {
		child := 2*i + 1
		if child+1 < len(c.heap) && c.before(child+1, child) {
			child++
		}
		if child >= len(c.heap) || !c.before(child, i) {
			return
		}
		c.swap(i, child)
		i = child
	}
}
