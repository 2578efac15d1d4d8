package engine

import (
	"math"

	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// evict drops a broker's oldest consumed records until it weighs no more than so many bytes. Tallies stay exact.
func (w *World) evict(b *broker.Broker, most int64, readTo func(protocol.QueueID) int64) {
	for _, r := range b.Evict(most, readTo) {
		w.tracker.Forget(r.Ordinal)
		delete(w.admin.resent, r)
	}
}

// readTo is the offset below which every reader has consumed a queue: 0 if it has none.
func (w *World) readTo(queue protocol.QueueID) int64 {
	lowest := int64(math.MaxInt64)
	if w.gateway != nil {
		if offset, awaited := w.gateway.KeptFrom(queue); awaited {
			lowest = offset
		}
	}
	for _, cursor := range (readers{w}).Cursors(queue) {
		// The gateway has spoken for the real broadcast members that have left.
		if m := w.members[cursor.Member]; !consumer.IsReal(m) || m.Up() {
			lowest = min(lowest, cursor.Offset)
		}
	}
	if lowest == math.MaxInt64 {
		return 0
	}
	return lowest
}

// retriedTo is readTo for retry topics alone.
func (w *World) retriedTo(queue protocol.QueueID) int64 {
	if !message.IsRetry(queue.Topic) {
		return 0
	}
	return w.readTo(queue)
}
