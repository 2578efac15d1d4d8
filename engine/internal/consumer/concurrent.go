package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	// reconsumePause is how long a message that could not be sent back waits for another call in this process [RETRY-9].
	reconsumePause = 5 * sim.Second
	// The sweep for stuck calls sends a message back at sweepLevel, however often it has been retried,
	// and frees at most sweepMost messages of a queue each time [CONS-9].
	sweepLevel = 3
	sweepMost  = 16
)

// consumeConcurrently cuts the messages of one pull into chunks of consumeMessageBatchMaxSize, and gives each to the pool. A
// chunk never waits to be filled by the next pull. Chunks of the same queue run on different threads at once, which is why a
// concurrent listener keeps no order [CONS-2].
func (p *process) consumeConcurrently(q *processQueue, messages []*cached) {
	for part := range slices.Chunk(slices.Clone(messages), p.settings.ConsumeMessageBatchMaxSize) {
		p.pool.Submit(func(release func()) { p.consumeChunk(chunk{q, part}, release) })
	}
}

// consumeChunk has a thread. If the queue was given up while the chunk waited for one, the listener is not called, since the
// next owner will pull those messages anyway [REBAL-8].
func (p *process) consumeChunk(next chunk, release func()) {
	if next.queue.dropped {
		release()
		return
	}
	p.listen(next, func(c *call, succeeded int) { p.settle(c, succeeded, release) })
	p.scheduleSweep()
}

// settle acts on the listener's answer, on the thread that called it. Each failed message is sent back to the broker, which
// will deliver a copy later. The original then counts as finished, just like a success, so a failure does not hold up its queue
// [RETRY-1]. Only a message that cannot be sent back at all stays in the cache.
func (p *process) settle(c *call, succeeded int, release func()) {
	q, chunk := c.queue, c.messages
	// The queue has another owner by now, so neither a success nor a failure counts [REBAL-8].
	if q.dropped {
		release()
		return
	}
	var kept []*cached
	sim.InTurn(chunk[succeeded:], func(m *cached, next func()) {
		switch {
		case m.timedOut:
			// The sweep has sent it back already, so this late failure is ignored [CONS-10].
			next()
		case p.member.Broadcasts():
			// A broadcast member does not read the retry topic, so its failures are dropped for good [BCAST-3].
			p.emitAbout(m, event.Event{Kind: event.Dropped})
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

// finish takes a chunk out of the cache and moves the offset. The messages in kept could not be sent back. To let them go would
// lose them, so they stay, hold the offset where it is, and go to the listener again in 5 s, as often as it takes [RETRY-9].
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

// scheduleSweep sets the next search for stuck calls. The broker does not notice a slow consumer: it is the client that looks,
// once in every consumeTimeout, and only for a concurrent listener [CONS-9]. A call must be older than that same time, so by
// default it is found after 15 to 30 minutes [CONS-10].
func (p *process) scheduleSweep() {
	if !p.sweep.Pending() && !p.member.Orderly() && len(p.calls) > 0 {
		p.sweep = p.At(p.NextTick(p.settings.ConsumeTimeout.Milliseconds()), func() {
			p.scheduleSweep()
			sim.InTurn(slices.Clone(p.queues), func(q *processQueue, next func()) { p.sweepQueue(q, sweepMost, next) }, func() {})
		})
	}
}

// sweepQueue sends back the lowest message of a queue if its call began too long ago, since that is the one that holds the
// offset, and then looks at the next [CONS-9]. The thread is not interrupted. If the call succeeds after all, the retry still
// comes, and the message is handled twice [CONS-10].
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
	p.emitAbout(head, event.Event{Kind: event.TimedOut, Cost: p.Now() - head.began})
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
