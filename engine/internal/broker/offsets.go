package broker

import (
	"maps"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/internal/store"
)

const offsetSaveInterval = 5 * sim.Second // CONS-6

type offsetKey struct {
	group, topic string
	queue        int
}

func keyOf(group string, queue protocol.QueueID) offsetKey {
	return offsetKey{group, queue.Topic, queue.Queue}
}

func (n *Node) offsets() map[offsetKey]int64 { return n.progress().offsets }

func (b *Broker) forgetOffsets(chosen func(offsetKey) bool) {
	for _, node := range b.Nodes() {
		tables := []map[offsetKey]int64{node.saved.offsets}
		if s := node.server; s != nil {
			tables = append(tables, s.progress.offsets, s.resets, s.latestPull)
		}
		for _, offsets := range tables {
			maps.DeleteFunc(offsets, func(key offsetKey, _ int64) bool { return chosen(key) })
		}
	}
}

// takeReport commits a member's offset. Only 4.9 takes one for a topic that it does not have.
func (s *server) takeReport(report protocol.UpdateOffset) {
	if _, exists := s.broker.topics[report.Topic]; exists || s.V4 {
		s.commitOffset(keyOf(report.Group, report.QueueID), report.Offset, event.ReasonReport)
	}
}

// commitOffset takes any value, even a lower one (CONS-6), unless a reset is waiting for the member's next pull.
func (s *server) commitOffset(key offsetKey, offset int64, reason string) {
	old, had := s.progress.offsets[key]
	if _, resetting := s.resets[key]; resetting || had && old == offset {
		return
	}
	s.progress.offsets[key] = offset
	s.broker.note(key.change(offset))
	if old != offset {
		s.broker.tellCommitted(key, offset, reason)
	}
	if !s.saveOffsets.Pending() {
		s.saveOffsets = s.At(s.NextTick(offsetSaveInterval), func() { s.node.saved.offsets = maps.Clone(s.progress.offsets) })
	}
	s.scheduleProgressCopy()
}

func (b *Broker) tellCommitted(key offsetKey, offset int64, reason string) {
	b.env.Emit(event.Event{Kind: event.Committed, Group: key.group, Broker: b.Name, Topic: key.topic, Queue: key.queue, Offset: offset, Reason: reason})
}

// queryOffset answers 0 for a group that has no offset while the queue's first record is in memory (CONS-8).
func (s *server) queryOffset(request protocol.QueryOffset) protocol.Reply {
	s.overtakePulls(keyOf(request.Group, request.QueueID))
	if offset, found := s.progress.offsets[keyOf(request.Group, request.QueueID)]; found {
		return protocol.Reply{Body: protocol.StoredOffset{Offset: offset}}
	}
	if first := s.store.Queue(request.Topic, request.Queue).Between(0, 1); len(first) > 0 && s.inMemory(first[0].Position) {
		return protocol.Reply{Body: protocol.StoredOffset{Young: true}}
	}
	return refusal(protocol.QueryNotFound, "the group has no offset")
}

func (s *server) inMemory(position int64) bool {
	return s.store.End()-position <= s.settings.PageCacheBytes
}

// ResetOffset moves a group on each queue of a topic, on a master that is up. A connected member
// is sent there by its next pull.
func (b *Broker) ResetOffset(group, topic string, target func(*store.Queue) int64) {
	for id := range b.topics[topic].ReadQueueNums {
		b.ResetQueue(group, topic, id, target(b.Queue(topic, id)))
	}
}

// ResetQueue is ResetOffset for one queue. It returns the offset, brought within what is kept.
func (b *Broker) ResetQueue(group, topic string, id int, offset int64) int64 {
	s := b.Master().server
	key, queue := offsetKey{group, topic, id}, s.store.Queue(topic, id)
	offset = min(max(offset, queue.Min()), queue.Max())
	delete(s.resets, key)
	s.commitOffset(key, offset, event.ReasonReset)
	if len(s.group(group).members) > 0 {
		s.resets[key] = offset
		s.wakeGroup(key)
	}
	return offset
}

// serving is the node that a consumer would read from.
func (b *Broker) serving() *Node {
	if !b.Master().Up() && b.Slave() != nil && b.Slave().Up() {
		return b.Slave()
	}
	return b.Master()
}

// Offset is a group's committed offset on a queue.
func (b *Broker) Offset(group string, queue protocol.QueueID) (int64, bool) {
	offset, found := b.serving().offsets()[keyOf(group, queue)]
	return offset, found
}

// Finished says whether a group is finished with the record at an offset of a queue, as far as the broker has been told.
// A group that pulls acknowledges no single message, so it is finished with all that lies below its committed offset (CONS-4).
func (b *Broker) Finished(group string, queue protocol.QueueID, offset int64) bool {
	committed, _ := b.Offset(group, queue)
	return offset < committed
}

// Queue is a consume queue as a consumer would find it.
func (b *Broker) Queue(topic string, id int) *store.Queue { return b.serving().store.Queue(topic, id) }
