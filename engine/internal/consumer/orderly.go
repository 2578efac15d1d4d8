package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	// A thread that has worked on one queue for longestTurn lets go of it for turnPause, so that other queues get a thread [ORDER-3].
	longestTurn = sim.Minute
	turnPause   = 10
	// The pause before a retry in place is kept within these bounds, whatever the settings say [ORDER-4].
	shortestSuspend, longestSuspend = 10, 30 * sim.Second
)

// orderly is the part of a processQueue that an orderly listener needs. Three locks keep a queue in order: one against other
// members, one against the member's other threads, and one against a handover in the middle of a call [ORDER-1].
type orderly struct {
	// locked says that the broker has granted the lease, most recently at lockedAt.
	locked   bool
	lockedAt int64
	// working is the local mutex: a thread has the queue, or will come back for it.
	working bool
	// listening is the consume lock, which is held during a listener call and holds off a handover.
	listening bool

	releasedAt           int64
	suspended, relocking *sim.Timer
}

// consumeInOrder gives a queue to a thread, unless one has it already. Order holds only within a queue: different queues still
// run in parallel [ORDER-1].
func (p *process) consumeInOrder(q *processQueue) {
	if q.working || q.dropped || q.count == 0 {
		return
	}
	q.working = true
	p.pool.Submit(func(release func()) { p.takeTurn(q, p.Now(), release) })
}

// comeBack leaves a queue alone for a time. It needs no thread meanwhile, but no other may begin on it.
func (p *process) comeBack(q *processQueue, after int64) *sim.Timer {
	return p.After(after, func() {
		q.working = false
		p.consumeInOrder(q)
	})
}

// takeTurn works through the cache from its lowest offset, one chunk at a time. Before each chunk it makes sure that the lease
// still holds and that its turn is not over [ORDER-3].
func (p *process) takeTurn(q *processQueue, began int64, release func()) {
	switch {
	case q.dropped || q.count == 0 || p.drained != nil:
		q.working = false
	case !p.trustsLease(q):
		p.relock(q)
	case p.Now()-began > longestTurn:
		p.comeBack(q, turnPause)
	default:
		messages := slices.Clone(q.cache[:min(len(q.cache), p.settings.ConsumeMessageBatchMaxSize)])
		q.listening = true
		p.listen(chunk{q, messages}, func(_ *call, succeeded int) {
			q.listening = false
			p.settleInOrder(q, messages, succeeded > 0, func(goOn bool) {
				if goOn {
					p.takeTurn(q, began, release)
				} else {
					release()
				}
			})
		})
		return
	}
	release()
}

// settleInOrder acts on an orderly listener's answer. A success moves the offset past the chunk.
//
// A failure cannot be sent back for later, because the messages behind it would overtake it. It is retried in place after a
// fixed pause, and the whole queue waits. The broker hears nothing of this, so the count of retries is only in memory, and
// starts again after a restart or a handover [ORDER-4].
//
// A message that is out of retries is sent to the retry topic as a copy, which the broker diverts to the dead-letter queue, and
// the queue moves on. If that send fails, the retries in place go on [ORDER-6].
func (p *process) settleInOrder(q *processQueue, chunk []*cached, succeeded bool, done func(goOn bool)) {
	if q.dropped {
		p.listenerLeft(q)
		done(false)
		return
	}
	pause := min(max(p.settings.SuspendCurrentQueueTimeMillis.Milliseconds(), shortestSuspend), longestSuspend)
	failed, suspend := chunk, false
	if succeeded {
		failed = nil
	}
	sim.InTurn(failed, func(m *cached, next func()) {
		retry := func(gone bool) {
			if !gone {
				m.reconsumeTimes++
				suspend = true
			}
			next()
		}
		if m.reconsumeTimes >= p.maxReconsumeTimes() {
			p.sendCopy(m, pause, retry)
		} else {
			retry(false)
		}
	}, func() {
		for _, m := range chunk {
			if suspend {
				p.emitAbout(m, event.Event{Kind: event.Suspended, Due: p.Now() + pause})
			} else {
				q.remove(m)
			}
		}
		if suspend {
			q.suspended = p.comeBack(q, pause)
		} else {
			p.advance(q, chunk[len(chunk)-1].Offset+1)
			p.resumePull(q)
		}
		done(!suspend)
	})
}
