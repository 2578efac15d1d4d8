package engine

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/limit"
)

const (
	// An eviction walks every log, so one follows only so many listener calls and skips.
	evictAfterReads = limit.Retained / 4
	evictionDelay   = 10 * sim.Second // for their offsets to be reported
)

// retention keeps a long simulated run's memory level.
type retention struct {
	held     int // towards limit.Messages
	reads    int
	copies   int // stored since the last thinning
	eviction *sim.Timer
	thinning *sim.Timer
	// evictedTo holds where each queue began after its latest eviction, and left the run's bytes after it.
	evictedTo map[protocol.QueueID]int64
	left      int64
}

func (w *World) roomFor(messages int, bytes int64) error {
	if w.retention.held+messages > limit.Messages || w.app.Rows() >= limit.Messages {
		return refuse("too-many-messages", strconv.Itoa(limit.Messages))
	}
	return w.roomForBytes(bytes)
}

// giveBack frees the room of so many messages. A real client's never took any.
func (w *World) giveBack(messages int) { w.retention.held = max(0, w.retention.held-messages) }

// release lets go of a message of which nothing is kept any more.
func (w *World) release(ordinal int) {
	w.giveBack(1)
	w.releaseText(ordinal)
	delete(w.transactions, ordinal)
}

// planEviction does nothing for a world with real clients, whose gateway bounds it by bytes.
func (w *World) planEviction(e *event.Event) {
	switch {
	case w.gateway != nil:
	case e.Kind == event.Handled || e.Kind == event.Filtered:
		w.countRead()
	case e.Kind == event.Stored && (message.IsRetry(e.Topic) || message.IsInternal(e.Topic)):
		w.countCopy()
	}
}

func (w *World) countRead() {
	r := &w.retention
	if r.reads++; r.eviction.Pending() {
		return
	}
	most, bytes := w.memory.most, w.recentBytes()
	manyMessages := r.reads >= evictAfterReads && r.held > limit.Retained
	manyBytes := bytes > most/2 && (bytes > r.left+most/16 || r.reads >= evictAfterReads)
	if manyMessages || manyBytes {
		r.reads = 0
		r.eviction = w.env.After(evictionDelay, w.evictConsumed)
	}
}

// evictConsumed brings the run down to limit.Retained messages and a third of its bytes, as far as consumed messages allow.
// While the script may come back for them, they stay until the run is nearly full.
func (w *World) evictConsumed() {
	r, most, bytes := &w.retention, w.memory.most, w.recentBytes()
	if r.held > limit.Messages*4/5 || bytes > most*3/4 || !w.scriptMayReadAgain() {
		for _, b := range w.brokers {
			keep := b.Weight() * limit.Retained / int64(max(r.held, limit.Retained))
			if bytes > most/2 {
				keep = min(keep, b.Weight()/100*(100*most/3/bytes))
			}
			w.evict(b, keep, anyTopic)
		}
	}
	r.left = w.recentBytes()
}

// countCopy bounds what a few messages can leave behind by being retried without end: it halves the store
// each time that half the limit has been added.
func (w *World) countCopy() {
	r := &w.retention
	if r.copies++; r.copies < limit.Copies/2 || r.thinning.Pending() {
		return
	}
	r.copies = 0
	r.thinning = w.env.After(evictionDelay, func() {
		for _, b := range w.brokers {
			w.evict(b, b.Weight()/2, message.IsRetry)
		}
	})
}
