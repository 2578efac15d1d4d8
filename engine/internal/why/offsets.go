package why

import (
	"github.com/mqlab/mqlab/engine/event"
)

// countedAgain is the latest event, before another or up to now, after which a queue gave its offsets out a second time:
// its broker lost records, or its topic was deleted.
func (s *Scene) countedAgain(queue, before *event.Event) *event.Event {
	return s.milestones().before(before).last(func(e *event.Event) bool {
		return is(event.Stopped, event.ReasonPowerLoss, event.ReasonDiskLoss)(e) && e.Node == s.masterOf(queue.Broker) || is(event.Command, event.ReasonRemove)(e) && e.Topic == queue.Topic
	})
}

// stoodPast tells why the reader's offset was beyond a record before that record was even stored.
func (r reader) stoodPast(stored *event.Event) *finding {
	moved := r.milestones().after(stored).first(is(event.OffsetMoved, event.ReasonOverflow), r.did, onQueueOf(stored))
	switch cause := r.countedAgain(stored, stored); {
	case cause == nil:
		return found("unhandled.passed", stored)
	case cause.Kind == event.Command:
		return found("unhandled.offset-ahead.topic-deleted", stored, cause, moved)
	default:
		return found("unhandled.offset-ahead", stored, cause, moved)
	}
}

// pastTheEnd finds a queue on which the group's committed offset is beyond the last record, which makes its lag negative.
func (r reader) pastTheEnd() *finding {
	if r.own != "" {
		return nil
	}
	for _, id := range r.queues() {
		b := r.broker(id.Broker)
		end := b.Queue(id.Topic, id.Queue).Max()
		if offset, _ := b.Offset(r.group, id); offset > end && b.Master().Up() {
			about := &event.Event{Broker: id.Broker, Topic: id.Topic, Queue: id.Queue, Offset: offset}
			return found("past-the-end", about, r.countedAgain(about, nil)).with("end", end)
		}
	}
	return nil
}
