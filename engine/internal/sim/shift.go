package sim

import "math"

// RoutineSpan is the longest that a routine timer is set for: the 120 s after which a silent peer is dropped, and the scan that does it.
const RoutineSpan = 135 * Second

func (t *Timer) routine() bool { return t.due-t.since <= RoutineSpan }

// NextLong is the time of the earliest timer that was set for longer than RoutineSpan, or the end of all time.
func (c *Clock) NextLong() int64 {
	next := int64(math.MaxInt64)
	for _, s := range c.heap {
		if !s.timer.routine() {
			next = min(next, s.due)
		}
	}
	return next
}

// Shift moves the clock, forward or back, and the routine timers with it. The others keep their times, and it must not pass one.
func (c *Clock) Shift(by int64) {
	c.now += by
	for i, s := range c.heap {
		if t := s.timer; t.routine() {
			t.since, t.due, s.due = t.since+by, t.due+by, s.due+by
		}
		c.up(i, s)
	}
}
