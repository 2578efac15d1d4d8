package consumer

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// This file is what any client makes of the reply to a pull. The simulated consumer acts on these rules,
// and package live uses them to infer what a real one has done.

// CheckTag is the client's second look at a pulled message. The broker compared only the hash of the tag, because that is
// all that its consume queue holds, and two tags can share a hash. So the client compares the text, and drops a message
// that it did not ask for without calling the listener [TAG-2].
//
// For a dropped message, reason tells a collision of hashes from a broker that filtered by another member's subscription.
func CheckTag(subscribed filter.Tags, m *message.Message) (wanted bool, reason string) {
	tag := m.Properties.Value(message.Tags)
	switch {
	case subscribed.MatchesText(tag):
		return true, ""
	case subscribed.MatchesCode(int64(filter.Hash(tag))):
		return false, event.ReasonTagCollision
	}
	return false, event.ReasonTagText
}

// OffsetMoved is the event for a pull that the broker answered with another offset to go on from [PULL-4]. Unless an operator
// has reset the group, the direction tells why: forward means that the messages asked for have expired, and back means that
// the client asked for more than the queue has.
func OffsetMoved(queue protocol.QueueID, asked int64, result *protocol.PullResult) event.Event {
	e := queueEvent(event.OffsetMoved, queue)
	e.Offset = result.Next
	e.Count = result.Next - asked
	switch {
	case result.Reset:
		e.Reason = event.ReasonReset
	case result.Next > asked:
		e.Reason = event.ReasonExpired
	default:
		e.Reason = event.ReasonOverflow
	}
	return e
}

func queueEvent(kind event.Kind, queue protocol.QueueID) event.Event {
	return event.Event{Kind: kind, Broker: queue.Broker, Topic: queue.Topic, Queue: queue.Queue}
}
