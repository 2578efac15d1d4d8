package remoting

import "time"

// longestSleep bounds the timer, so that the end of a pause or of a compaction is written without a request to bring it about.
const longestSleep = time.Second

// clock ties message time to wall time.
type clock struct {
	paused bool
	read   time.Time     // when message time was last moved on
	owed   time.Duration // the fraction of a ms that it has yet to move
	left   int64         // message time when the lock was taken

	timer *time.Timer
	wake  time.Time // zero unless the timer is set
}

// SetPaused needs the lock. It holds message time still, while connections keep to wall time.
func (s *Server) SetPaused(paused bool) { s.clock.paused = paused }

// Paused needs the lock.
func (s *Server) Paused() bool { return s.clock.paused }

func (s *Server) catchUp() {
	c, now := &s.clock, time.Now()
	if !c.paused {
		c.owed += now.Sub(c.read)
	}
	c.read = now
	s.gateway.SetWall(now.UnixMilli())
	// One call is a bounded amount of work. A world that has more falls behind, and the clients are still served.
	if due := c.owed.Milliseconds(); due > 0 {
		c.owed %= time.Millisecond
		s.world.RunUntil(s.world.Now() + due)
	}
}

func (s *Server) setTimer() {
	c, sleep := &s.clock, longestSleep
	if next, pending := s.gateway.NextWall(); pending {
		sleep = min(sleep, time.Duration(next-s.gateway.Wall())*time.Millisecond)
	}
	if next, pending := s.world.NextInstant(); pending && !c.paused {
		sleep = min(sleep, time.Duration(next-s.world.Now())*time.Millisecond-c.owed)
	}
	wake := c.read.Add(max(sleep, time.Millisecond))
	if !c.wake.IsZero() && !wake.Before(c.wake) {
		return
	}
	c.stop()
	c.wake, c.timer = wake, time.AfterFunc(time.Until(wake), func() {
		s.Lock()
		defer s.Unlock()
		c.stop()
	})
}

func (c *clock) stop() {
	if c.wake = (time.Time{}); c.timer != nil {
		c.timer.Stop()
	}
}
