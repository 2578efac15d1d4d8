package engine

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/view"
)

// evict drops the oldest records of the chosen topics that every reader is finished with, until a broker weighs
// no more than so many bytes. Tallies stay exact.
func (w *World) evict(b *broker.Broker, most int64, chosen func(topic string) bool) {
	awaiting := map[view.QueueID][]view.Cursor{}
	consumed := func(r *message.Record) bool {
		if !chosen(r.Topic) {
			return false
		}
		queue := r.QueueID()
		if awaiting[queue] == nil {
			awaiting[queue] = w.awaiting(queue)
		}
		return allFinished(b, awaiting[queue], r)
	}
	for _, r := range b.Evict(most, consumed) {
		w.tracker.Forget(r.Ordinal)
		delete(w.admin.resent, r)
	}
}

func anyTopic(string) bool { return true }

// awaiting lists the readers for which a queue's records are kept, connected or not.
func (w *World) awaiting(queue view.QueueID) []view.Cursor {
	// The gateway speaks for the real broadcast members that have left.
	cursors := slices.DeleteFunc(readers{w}.Cursors(queue), func(cursor view.Cursor) bool {
		m := w.members[cursor.Member]
		return consumer.IsReal(m) && !m.Up()
	})
	if w.gateway != nil {
		cursors = append(cursors, w.gateway.Subscribers(queue.Topic)...)
	}
	return cursors
}

// allFinished is false for a record that has no reader, since one may yet come.
func allFinished(b *broker.Broker, cursors []view.Cursor, r *message.Record) bool {
	return len(cursors) > 0 && !slices.ContainsFunc(cursors, func(cursor view.Cursor) bool { return !finished(b, &cursor, r) })
}

// finished says whether a reader is finished with a record for good, so that not even a crash would have it read again.
// The broker answers for a group. It knows nothing of a broadcast member, which keeps its offsets on its own disk (BCAST-2).
func finished(b *broker.Broker, reader *view.Cursor, r *message.Record) bool {
	if reader.Member != "" {
		return r.Offset < reader.Offset
	}
	return b.Finished(reader.Group, r.QueueID(), r.Offset)
}
