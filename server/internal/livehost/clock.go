package livehost

import "time"

// longestSleep bounds the timer, so that the end of a pause or of a compaction is written without a request to bring it about.
const longestSleep = time.Second

// clock ties message time to wall time.
type clock struct {
	paused bool
	read   time.Time     // when message time was last moved on
	owed   time.Duration // the fraction of a ms that it has yet to move
	atLock int64         // message time when the lock was taken

	timer *time.Timer
	wake  time.Time // zero unless the timer is set
}

// SetPaused needs the lock. It holds message time still, while connections keep to wall time.
func (h *Host) SetPaused(paused bool) { h.clock.paused = paused }

// Paused needs the lock.
func (h *Host) Paused() bool { return h.clock.paused }

// catchUp runs all that has fallen due since the lock was last taken.
func (h *Host) catchUp() {
	c, now := &h.clock, time.Now()
	if !c.paused {
		c.owed += now.Sub(c.read)
	}
	c.read = now
	h.gateway.SetWall(now.UnixMilli())
	// One call is a bounded amount of work. A world that has more falls behind, and the clients are still served.
	if due := c.owed.Milliseconds(); due > 0 {
		c.owed %= time.Millisecond
		h.world.RunUntil(h.world.Now() + due)
	}
}

// setTimer has the lock taken when the world next has work, in case no client takes it by then.
func (h *Host) setTimer() {
	c, sleep := &h.clock, longestSleep
	if next, pending := h.gateway.NextWall(); pending {
		sleep = min(sleep, time.Duration(next-h.gateway.Wall())*time.Millisecond)
	}
	if next, pending := h.world.NextInstant(); pending && !c.paused {
		sleep = min(sleep, time.Duration(next-h.world.Now())*time.Millisecond-c.owed)
	}
	wake := c.read.Add(max(sleep, time.Millisecond))
	if !c.wake.IsZero() && !wake.Before(c.wake) {
		return
	}
	c.stop()
	c.wake = wake
	c.timer = time.AfterFunc(time.Until(wake), func() {
		h.Lock()
		defer h.Unlock()
		c.stop()
	})
}

func (c *clock) stop() {
	c.wake = time.Time{}
	if c.timer != nil {
		c.timer.Stop()
	}
}
