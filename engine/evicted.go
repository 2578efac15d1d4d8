package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
)

// A long run evicts consumed messages that RocketMQ would still have. This file keeps that from changing a result:
// a command that needs them is refused, and a run in which a member comes to need them halts.
// A world with real clients is exempt, since for them eviction is the broker's retention.

func refuseEvicted(code, topic string) error {
	return refuse(code, topic, strconv.Itoa(limit.Retained))
}

// evictedFrom says whether a queue begins where an eviction left it. It no longer does once RocketMQ's own
// retention has passed that point, or the queue has begun again.
func (w *World) evictedFrom(id protocol.QueueID) bool {
	begins, evicted := w.retention.evictedTo[id]
	b := w.broker(id.Broker)
	return evicted && w.gateway == nil && b != nil && b.Queue(id.Topic, id.Queue).Min() == begins
}

func (w *World) hasEvicted(topic string) bool {
	for id := range w.retention.evictedTo {
		if id.Topic == topic && w.evictedFrom(id) {
			return true
		}
	}
	return false
}

// watchEvicted notes each eviction, and halts the run when a member is sent past evicted messages.
func (w *World) watchEvicted(e *event.Event) {
	id := protocol.QueueID{Broker: e.Broker, Topic: e.Topic, Queue: e.Queue}
	switch {
	case e.Kind == event.Expired && e.Reason == event.ReasonConsumed:
		w.retention.evictedTo[id] = e.Offset
	case e.Kind == event.OffsetMoved && e.Reason == event.ReasonExpired, e.Kind == event.Assigned && e.Reason == event.ReasonTimestamp:
		if w.evictedFrom(id) && e.Offset == w.retention.evictedTo[id] {
			w.haltWith(refuseEvicted("needs-evicted", e.Topic))
		}
	}
}

// checkEvicted refuses a reset to, or a search for, what has been evicted.
func (w *World) checkEvicted(command scenario.Command) error {
	switch c := command.(type) {
	case scenario.ResetOffset:
		for id := range w.retention.evictedTo {
			if id.Topic == c.Topic && w.evictedFrom(id) && w.resetsToEvicted(c, id) {
				return refuseEvicted("evicted", c.Topic)
			}
		}
	case scenario.Find:
		if w.hasEvicted(c.Topic) && !w.keepsAny(c) {
			return refuseEvicted("evicted", c.Topic)
		}
	}
	return nil
}

func (w *World) resetsToEvicted(c scenario.ResetOffset, id protocol.QueueID) bool {
	queue := w.broker(id.Broker).Queue(id.Topic, id.Queue)
	switch {
	case c.Offset != nil:
		return *c.Offset < queue.Min()
	case c.Time != nil:
		return queue.Search(c.Time.Milliseconds()) == queue.Min() && c.Time.Milliseconds() < w.Now()
	}
	return c.To == "first"
}

// keepsAny says whether a search has something left to find. If it has not, "no such message" might be untrue.
func (w *World) keepsAny(c scenario.Find) bool {
	for _, b := range w.brokers {
		if b.RecordAt(c.OffsetMsgID) != nil {
			return true
		}
	}
	return slices.ContainsFunc(w.tracker.Named(cmp.Or(c.Key, c.MsgID)), w.tracker.HasCopy)
}

// scriptMayReadAgain says whether a line that is still to come might want messages that every present reader has consumed.
func (w *World) scriptMayReadAgain() bool {
	return slices.ContainsFunc(w.script, func(line scenario.Line) bool {
		switch line.Command.(type) {
		case scenario.Add, scenario.Set, scenario.ResetOffset, scenario.Find:
			return true
		}
		return false
	})
}
