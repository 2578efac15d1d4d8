package remoting

import (
	"context"
	"errors"
	"time"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/scenario"
)

// How long a skip waits for a real consumer.
const (
	// A client that has lost a heartbeat, a route or a rebalance at its start cannot pull until the next one, up to 30 s later.
	patienceForPull = 35 * time.Second
	// A success shows only with the next offset report, up to 10 s later.
	patienceForResult = 15 * time.Second
)

var errReset = errors.New("the room was reset meanwhile")

// Do is Apply, but lets clients in between the slices of a long advance. Call it without the lock.
func (s *Server) Do(ctx context.Context, command scenario.Command) error {
	return s.inSteps(ctx, s.stepsOf(command))
}

// Apply needs the lock. It is the world's Do within the broker's bounds, and succeeds only once the journal has the changes.
func (s *Server) Apply(command scenario.Command) error {
	for step := s.stepsOf(command); ; {
		if state, err := step(); state == finished {
			return err
		}
	}
}

// Deliver needs the lock. It gives the sends of a command that was accepted some message time to arrive, and writes them.
func (s *Server) Deliver(within time.Duration) error {
	if err := s.world.Do(scenario.Advance{By: within}); err != nil {
		return err
	}
	return s.written()
}

func (s *Server) stepsOf(command scenario.Command) func() (progress, error) {
	advance, isAdvance := command.(scenario.Advance)
	var skip *live.Skip
	return func() (_ progress, err error) {
		reached := true
		if !isAdvance {
			err = s.world.Do(command)
		} else if skip == nil {
			skip, err = s.gateway.BeginSkip(advance)
		}
		if isAdvance && err == nil {
			reached, err = skip.Step(s.world.RunUntil)
		}
		if err == nil {
			err = s.written()
		}
		if reached || err != nil {
			return finished, err
		}
		return moved, nil
	}
}

// written commits at once, for a caller who is about to say that a change is done.
func (s *Server) written() error {
	if s.gateway.Settle(); s.commit() != nil {
		return s.gateway.Refuse("live-unwritten")
	}
	return nil
}

// SkipToDeadLetter skips each wait for a retry, and waits for the group to fail again, until it has one more dead letter.
// It rests for dwell after each failure, for whoever watches. Call it without the lock.
func (s *Server) SkipToDeadLetter(ctx context.Context, group string, dwell time.Duration) error {
	deadBefore, skipped, released, pulled := int64(-1), false, time.Now(), time.Now()
	var rested time.Time
	return s.inSteps(ctx, func() (progress, error) {
		failures := s.gateway.Failures(group)
		dead := failures.Dead()
		if deadBefore < 0 {
			deadBefore = dead
		}
		if dead > deadBefore {
			return finished, s.written()
		}
		if !s.reserve(0) {
			return finished, s.gateway.Refuse("live-disk")
		}
		if due, parked := failures.NextRetry(); parked {
			if rested.IsZero() {
				rested = time.Now().Add(dwell)
			}
			if time.Now().Before(rested) {
				return waiting, nil
			}
			s.world.RunUntil(max(due, s.world.Now()+1)) // a lane may hold it a little longer
			skipped, released, pulled, rested = true, time.Now(), time.Now(), time.Time{}
			return moved, nil
		}
		if time.Since(released) < patienceForPull && failures.Unpulled() {
			pulled = time.Now()
		}
		switch open := failures.Open(); {
		case !open && skipped:
			return finished, s.gateway.Refuse("retry-succeeded", group)
		case !open && dead > 0:
			return finished, nil
		case !open:
			return finished, s.gateway.Refuse("nothing-to-skip", group)
		case time.Since(pulled) > patienceForResult:
			return finished, s.gateway.Refuse("consumer-silent", group)
		}
		if next, pending := s.world.NextInstant(); pending && failures.Simulated() && s.hasWork() {
			s.world.RunUntil(next)
			return moved, nil
		}
		return waiting, nil
	})
}

func (s *Server) hasWork() bool {
	_, waits := s.world.NextWait()
	return waits || s.world.InFlight()
}

type progress int

const (
	finished progress = iota
	moved
	waiting
)

// inSteps holds the lock for one step at a time. It polls a step that waits, since a broker may change thousands of times a second.
func (s *Server) inSteps(ctx context.Context, step func() (progress, error)) error {
	s.mu.Lock()
	world := s.world
	s.mu.Unlock()
	for pause := time.Duration(0); ; {
		state, err := finished, errReset
		s.Lock()
		if s.world == world {
			if failure := s.guard(func() { state, err = step() }); failure != nil {
				err = failure
			}
		}
		s.Unlock()
		switch state {
		case finished:
			return err
		case moved:
			pause = 0
		case waiting:
			pause = min(pause+time.Millisecond, 50*time.Millisecond)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
