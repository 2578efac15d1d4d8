package remoting

import (
	"context"
	"errors"
	"time"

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

// Do is the world's Do, but lets clients in between the slices of a long advance. Call it without the lock.
func (s *Server) Do(ctx context.Context, command scenario.Command) error {
	advance, isAdvance := command.(scenario.Advance)
	to := int64(-1)
	return s.inSteps(ctx, func() (progress, error) {
		if !isAdvance {
			return finished, s.world.Do(command)
		}
		if to < 0 {
			if err := s.gateway.Apply(advance); err != nil {
				return finished, err
			}
			to = s.world.Now() + advance.By.Milliseconds()
		}
		if s.world.RunUntil(to) {
			return finished, nil
		}
		return moved, nil
	})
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
			return finished, nil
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
