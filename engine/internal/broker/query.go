package broker

import (
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// Lookup returns the records that the key index holds under a hash. The caller must drop those whose key only has the same hash
// (STORE-6).
func (b *Broker) Lookup(hash int32) []*message.Record {
	if node := b.serving(); node.Up() {
		return node.store.Lookup(hash)
	}
	return nil
}

// RecordAt returns the record that an offsetMsgId names, if it names one of this master's. It needs no index, because that id is
// just the broker's address and a position in its log (STORE-8).
func (b *Broker) RecordAt(offsetMsgID string) *message.Record {
	if host, position, ok := message.ParseOffsetID(offsetMsgID); ok && host == b.Master().host && b.Master().Up() {
		return b.Master().store.At(position)
	}
	return nil
}

// Track is the verdict that the console shows for a group and a record. No receipt exists for a message, so it is a guess from the
// committed offset (TRACK-1): a message that went to the DLQ counts as CONSUMED (TRACK-5), and one that is done but stands behind
// an unfinished one does not (TRACK-7). A group with no connection is NOT_ONLINE whatever it has consumed (TRACK-2). The verdict
// is empty for a group that the broker does not connect with the topic.
func (b *Broker) Track(name string, r *message.Record) string {
	s := b.serving().server
	g := s.group(name)
	sub := g.subscription(r.Topic)
	offset, _ := b.Offset(name, protocol.QueueID{Topic: r.Topic, Queue: r.Queue})
	switch {
	case sub == nil && !s.hasOffsets(name, r.Topic):
		return ""
	case len(g.members) == 0, g.broadcast && s.V4:
		return "NOT_ONLINE"
	case g.broadcast:
		return "CONSUME_BROADCASTING"
	case offset <= r.Offset:
		return "NOT_CONSUME_YET"
	case sub != nil && sub.SQL == nil && !sub.Tags.MatchesText(r.Properties.Value(message.Tags)):
		return "CONSUMED_BUT_FILTERED"
	}
	return "CONSUMED"
}

func (s *server) hasOffsets(group, topic string) bool {
	for key := range s.progress.offsets {
		if key.group == group && key.topic == topic {
			return true
		}
	}
	return false
}
