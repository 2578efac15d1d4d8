package broker

import (
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// Weight is what the master's records are reckoned to take of mqlab's memory, in bytes.
func (b *Broker) Weight() int64 { return b.Master.store.Weight() }

// Evict drops the master's oldest fully consumed records until it weighs no more than most, and returns them.
// readTo gives the offset below which every reader of a queue has consumed it. RocketMQ has nothing of the kind.
func (b *Broker) Evict(most int64, readTo func(protocol.QueueID) int64) []*message.Record {
	s := b.Master.server
	if s == nil {
		return nil
	}
	var expired []event.Event
	evicted := s.store.Evict(most, func(topic string, queue int) int64 {
		if message.IsInternal(topic) {
			return min(b.replicatedTo(topic, queue), s.spentTo(topic, queue))
		}
		return min(b.replicatedTo(topic, queue), readTo(protocol.QueueID{Broker: b.Name, Topic: topic, Queue: queue}))
	})
	if b.Slave != nil {
		b.Slave.store.Evict(0, func(topic string, queue int) int64 { return s.store.Queue(topic, queue).Min() })
	}
	for _, r := range evicted {
		switch r.Topic {
		case message.TimerTopic:
			delete(s.progress.timersDone, r.Position)
		case message.HalfTopic:
			delete(s.halves.marked, r.Offset)
		}
		if r.Offset < s.store.Queue(r.Topic, r.Queue).Min() { // unless its topic was deleted
			expired = countExpired(expired, r)
		}
	}
	s.Because(0)
	for _, e := range expired {
		s.noteExpired(e)
		if e.Reason = "consumed"; !message.IsInternal(e.Topic) {
			s.Emit(e)
		}
	}
	return evicted
}

// replicatedTo is the offset below which the slave, if there is one, has a queue.
func (b *Broker) replicatedTo(topic string, queue int) int64 {
	holder := b.Master
	if b.Slave != nil {
		holder = b.Slave
	}
	return holder.store.Queue(topic, queue).Max()
}

func (s *server) noteExpired(e event.Event) {
	s.broker.note(Change{Kind: QueueBegins, Topic: e.Topic, Queue: e.Queue, At: s.store.Queue(e.Topic, e.Queue).Min()})
}

// spentTo is the offset of the first record of a system topic that the broker still needs.
func (s *server) spentTo(topic string, id int) int64 {
	queue := s.store.Queue(topic, id)
	for _, r := range queue.Between(0, queue.Max()) {
		if s.needs(r) {
			return r.Offset
		}
	}
	return queue.Max()
}

func (s *server) needs(r *message.Record) bool {
	switch r.Topic {
	case message.ScheduleTopic:
		return r.Offset >= s.progress.lanes[r.Queue+1]
	case message.TimerTopic:
		return !s.progress.timersDone[r.Position]
	case message.HalfTopic:
		return r.Offset >= s.progress.lanes[halfLane] && !s.halves.marked[r.Offset]
	}
	for text := range strings.SplitSeq(string(r.Body), ",") { // a mark outlives its halves
		if offset, _ := strconv.ParseInt(text, 10, 64); offset >= s.store.Queue(message.HalfTopic, 0).Min() {
			return true
		}
	}
	return false
}
