package remoting

import "time"

// longestSleep bounds the timer, so that the end of a pause or of a compaction is written without a request to bring it about.
const longestSleep = time.Second

// clock ties message time to wall time.
type clock struct {
	speed float64
	read  time.Time // when message time was last moved on
	owed  float64   // the fraction of a ms that it has yet to move
	left  int64     // message time when the lock was taken

	timer *time.Timer
	wake  time.Time // zero unless the timer is set
}

// SetSpeed needs the lock. It sets how fast message time runs against wall time: 0 pauses it. Connections keep to wall time.
func (s *Server) SetSpeed(speed float64) {
	if s.clock.speed = 0; speed > 0 {
		s.clock.speed = speed
	}
}

// Speed needs the lock.
func (s *Server) Speed() float64 { return s.clock.speed }

func (s *Server) catchUp() {
	c, now := &s.clock, time.Now()
	c.owed += c.speed * float64(now.Sub(c.read)) / float64(time.Millisecond)
	c.read = now
	s.gateway.SetWall(now.UnixMilli())
	// One call is a bounded amount of work. A world that has more falls behind, and the clients are still served.
	if due := int64(c.owed); due > 0 {
		c.owed -= float64(due)
		s.world.RunUntil(s.world.Now() + due)
	}
}

func (s *Server) setTimer() {
	c, sleep := &s.clock, float64(longestSleep.Milliseconds())
	if next, pending := s.gateway.NextWall(); pending {
		sleep = min(sleep, float64(next-s.gateway.Wall()))
	}
	if next, pending := s.world.NextInstant(); pending && c.speed > 0 {
		sleep = min(sleep, (float64(next-s.world.Now())-c.owed)/c.speed)
	}
	wake := c.read.Add(time.Duration(max(sleep, 1) * float64(time.Millisecond)))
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
