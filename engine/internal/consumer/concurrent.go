package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	reconsumePause = 5 * sim.Second // RETRY-9
	sweepLevel     = 3              // CONS-9
	sweepMost      = 16
)

// consumeConcurrently cuts one pull's messages into chunks, which run in parallel (CONS-2).
func (p *process) consumeConcurrently(q *processQueue, messages []*cached) {
	for part := range slices.Chunk(slices.Clone(messages), p.settings.ConsumeMessageBatchMaxSize) {
		p.pool.Submit(func(release func()) { p.consumeChunk(chunk{q, part}, release) })
	}
}

func (p *process) consumeChunk(next chunk, release func()) {
	if next.queue.dropped {
		release()
		return
	}
	p.listen(next, func(c *call, succeeded int) { p.settle(c, succeeded, release) })
	p.scheduleSweep()
}

// settle sends the failed messages back one by one, on the same thread, and then moves the offset.
func (p *process) settle(c *call, succeeded int, release func()) {
	q, chunk := c.queue, c.messages
	if q.dropped {
		release()
		return
	}
	var kept []*cached
	sim.InTurn(chunk[succeeded:], func(m *cached, next func()) {
		switch {
		case m.timedOut: // CONS-10
			next()
		case p.member.Broadcasts(): // BCAST-3
			p.emitAbout(m, event.Dropped, because(""))
			next()
		default:
			p.sendBack(m, c.Level, reconsumePause, func(sent bool) {
				if !sent {
					m.reconsumeTimes++
					kept = append(kept, m)
				}
				next()
			})
		}
	}, func() { p.finish(q, chunk, kept, release) })
}

// finish moves the offset past a chunk, but for the messages kept for a local retry.
func (p *process) finish(q *processQueue, chunk, kept []*cached, release func()) {
	for _, m := range chunk {
		if !slices.Contains(kept, m) {
			q.remove(m)
		}
	}
	if len(kept) > 0 {
		kept[0].again = p.After(reconsumePause, func() { p.consumeConcurrently(q, kept) })
	}
	p.advance(q, q.lowestUnfinished())
	p.resumePull(q)
	release()
}

func (p *process) scheduleSweep() {
	if !p.sweep.Pending() && !p.member.Orderly() && len(p.calls) > 0 {
		p.sweep = p.At(p.NextTick(p.settings.ConsumeTimeout.Milliseconds()), func() {
			p.scheduleSweep()
			sim.InTurn(slices.Clone(p.queues), func(q *processQueue, next func()) { p.sweepQueue(q, sweepMost, next) }, func() {})
		})
	}
}

// sweepQueue frees the head of a queue if its call began too long ago. The thread is not interrupted (CONS-9, CONS-10).
func (p *process) sweepQueue(q *processQueue, most int, done func()) {
	if most == 0 || q.dropped || len(q.cache) == 0 {
		done()
		return
	}
	head := q.cache[0]
	if head.began < 0 || p.Now()-head.began <= p.settings.ConsumeTimeout.Milliseconds() {
		done()
		return
	}
	p.emitAbout(head, event.TimedOut, func(e *event.Event) { e.Cost = p.Now() - head.began })
	p.sendBack(head, sweepLevel, p.settings.ConsumeTimeout.Milliseconds(), func(sent bool) {
		if !sent {
			done()
			return
		}
		head.timedOut = true
		q.remove(head)
		p.resumePull(q)
		p.sweepQueue(q, most-1, done)
	})
}
