package broker

import (
	"time"

	"github.com/mqlab/mqlab/engine/internal/sim"
)

// An appended record is only in the page cache. Under ASYNC_FLUSH the broker looks every 500 ms, and flushes if four pages are
// dirty, since a flush costs about the same however little it writes. Every 10 s it flushes regardless. So a power loss takes
// about half a second of a busy broker's records, and up to 10 s of a quiet one's (HA-1, LOSS-2).
const (
	flushInterval         = 500
	flushLeastBytes       = 16 << 10
	flushThoroughInterval = 10 * sim.Second
)

// flusher moves the log from the page cache to the disk.
type flusher struct {
	next, running *sim.Timer
	waiters       waiters
}

func (s *server) syncFlush() bool { return s.settings.FlushDiskType == "SYNC_FLUSH" }

func (s *server) scheduleFlush() {
	switch dirty := s.store.End() - s.store.Flushed; {
	case dirty == 0 || s.flush.running.Pending():
	case s.syncFlush() && !s.isSlave():
		s.startFlush()
	default:
		due := s.NextTick(flushThoroughInterval)
		if dirty >= flushLeastBytes {
			due = s.NextTick(flushInterval)
		}
		if !s.flush.next.Pending() || s.flush.next.Due() > due {
			s.Arm(&s.flush.next, due, s.startFlush)
		}
	}
}

// startFlush covers all that is appended so far. Under SYNC_FLUSH the sends that arrive meanwhile wait and share the next flush,
// so many senders cost hardly more flushes than one (HA-2).
func (s *server) startFlush() {
	end := s.store.End()
	s.flush.next.Cancel()
	s.flush.running = s.After(s.settings.DiskLatency.Milliseconds(), func() {
		s.store.Flushed = end
		s.flush.waiters.release(end)
		s.scheduleFlush()
		s.dispatch()
	})
}

// waiters are sends whose reply waits for the log to be safe up to their last record.
type waiters struct{ list []waiter }

type waiter struct {
	end     int64
	timeout *sim.Timer
	done    func(inTime bool)
}

func (w *waiters) add(s *server, timeout time.Duration, done func(inTime bool)) {
	for len(w.list) > 0 && !w.list[0].timeout.Pending() {
		w.list = w.list[1:]
	}
	w.list = append(w.list, waiter{s.store.End(), s.After(timeout.Milliseconds(), func() { done(false) }), done})
}

func (w *waiters) release(upTo int64) {
	for ; len(w.list) > 0 && w.list[0].end <= upTo; w.list = w.list[1:] {
		if first := w.list[0]; first.timeout.Pending() {
			first.timeout.Cancel()
			first.done(true)
		}
	}
}

// next is the timeout of the send that has waited longest, if any still waits.
func (w *waiters) next() *sim.Timer {
	for _, waiter := range w.list {
		if waiter.timeout.Pending() {
			return waiter.timeout
		}
	}
	return nil
}
