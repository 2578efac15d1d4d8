package engine

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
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
	eviction sim.Timer
	thinning sim.Timer
}

func (w *World) roomFor(messages int) error {
	if w.retention.held+messages > limit.Messages || w.app.Rows() >= limit.Messages {
		return refuse("too-many-messages", strconv.Itoa(limit.Messages))
	}
	return nil
}

// giveBack frees the room of so many messages. A real client's never took any.
func (w *World) giveBack(messages int) { w.retention.held = max(0, w.retention.held-messages) }

// release lets go of a message of which nothing is kept any more.
func (w *World) release(ordinal int) {
	w.giveBack(1)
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
	if r.reads++; r.reads < evictAfterReads || r.held <= limit.Retained || r.eviction.Pending() {
		return
	}
	r.reads = 0
	w.env.Set(&r.eviction, w.Now()+evictionDelay, sim.Func(func() {
		held := int64(max(r.held, limit.Retained))
		for _, b := range w.brokers {
			w.evict(b, b.Weight()*limit.Retained/held, w.readTo)
		}
	}))
}

// countCopy bounds what a few messages can leave behind by being retried without end: it halves the store
// each time that half the limit has been added.
func (w *World) countCopy() {
	r := &w.retention
	if r.copies++; r.copies < limit.Copies/2 || r.thinning.Pending() {
		return
	}
	r.copies = 0
	w.env.Set(&r.thinning, w.Now()+evictionDelay, sim.Func(func() {
		for _, b := range w.brokers {
			w.evict(b, b.Weight()/2, w.retriedTo)
		}
	}))
}
