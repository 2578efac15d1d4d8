package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// ORDER-3, ORDER-4.
const (
	longestTurn                     = sim.Minute
	turnPause                       = 10
	shortestSuspend, longestSuspend = 10, 30 * sim.Second
)

// orderly is the part of a processQueue that an orderly listener needs (ORDER-1).
type orderly struct {
	locked   bool
	lockedAt int64
	// working is the local mutex: a thread has the queue, or will come back for it.
	working bool
	// listening is the consume lock, which holds off a handover.
	listening            bool
	releasedAt           int64
	suspended, relocking *sim.Timer
}

func (p *process) consumeInOrder(q *processQueue) {
	if q.working || q.dropped || q.count == 0 {
		return
	}
	q.working = true
	p.pool.Submit(func(release func()) { p.takeTurn(q, p.Now(), release) })
}

func (p *process) comeBack(q *processQueue, after int64) *sim.Timer {
	return p.After(after, func() {
		q.working = false
		p.consumeInOrder(q)
	})
}

// takeTurn works through the cache from its head, one chunk at a time.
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

// settleInOrder commits a chunk, or blocks the queue on it. One that is out of retries goes to the DLQ (ORDER-4 to ORDER-6).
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
				p.emitAbout(m, event.Suspended, func(e *event.Event) { e.Due = p.Now() + pause })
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
