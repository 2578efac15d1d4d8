package live

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/limit"
)

// ListConsumers asks for a group's client ids. The body is a []string.
func (c *Conn) ListConsumers(group string, answer func(Reply)) {
	c.rejoinIfReset(group) // the Go client reads a refusal as an empty list, and gives up all its queues
	if c.group(group) == nil {
		answer(refusal(protocol.SystemError, "the group has no consumer"))
		return
	}
	c.ask(c.portOf(group), protocol.ListConsumers{Group: group}, answer)
}

// QueryOffset asks where a group stands on a queue. The body is an int64.
// A group that has no offset is told 0 as long as the queue's first message is still in memory (CONS-8).
// Without orZero, it is told that it has none even then.
func (c *Conn) QueryOffset(group, topic string, queue int, orZero bool, answer func(Reply)) {
	none := refusal(protocol.QueryNotFound, "the group has no offset")
	trust := func() {
		if m := c.member(group); m != nil {
			m.trust[c.QueueID(topic, queue)] = trusted
		}
	}
	if c.checkQueue(topic, queue).Code != Success {
		if m := c.member(group); m != nil && m.filters[topic] != nil && 0 <= queue && queue < limit.Queues {
			trust() // it will begin at 0 once the queue exists
		}
		answer(none)
		return
	}
	c.ask(c.portOf(group), protocol.QueryOffset{Group: group, QueueID: c.QueueID(topic, queue)}, func(reply Reply) {
		trust()
		if stored, found := reply.Body.(protocol.StoredOffset); found && stored.Young && !orZero {
			reply = none
		} else if found {
			reply.Body = stored.Offset
		}
		answer(reply)
	})
}

// UpdateOffset reports a group's offset.
func (c *Conn) UpdateOffset(group, topic string, queue int, offset int64, answer func(Reply)) {
	refused := c.checkQueue(topic, queue)
	if refused.Code == Success {
		refused = c.ensureGroup(group)
	}
	if refused.Code != Success || offset < 0 { // the Go client reports -1 for a queue that it has not read
		answer(refused)
		return
	}
	key := c.QueueID(topic, queue)
	if !c.gaveOut(group, key, offset) {
		answer(c.refuseCommit(group, key, offset))
		return
	}
	if m := c.member(group); m != nil {
		m.committed(key, offset)
	}
	c.askOneway(c.portOf(group), protocol.UpdateOffset{Group: group, QueueID: c.QueueID(topic, queue), Offset: offset}, answer)
}

// SendBack asks for a retry of the record at a position of the commit log. maxReconsumeTimes is nil for the group's own.
func (c *Conn) SendBack(group string, position int64, level int, maxReconsumeTimes *int, answer func(Reply)) {
	refused := c.ensureGroup(group)
	if refused.Code == Success {
		refused = c.makeRoom(forRetry)
	}
	if refused.Code != Success {
		answer(refused)
		return
	}
	request := protocol.SendBack{Group: group, Position: position, Level: level, MaxReconsumeTimes: c.retryLimit(group, maxReconsumeTimes)}
	if r := c.model.Record(position); r != nil {
		request.Message = &r.Message
		if m := c.member(group); m != nil {
			m.inferFailure(r, event.ReasonSendBack, level)
		}
	}
	c.ask(c.portOf(group), request, answer)
}

func (g *Gateway) retryLimit(group string, asked *int) int {
	if asked != nil {
		return *asked
	}
	return g.GroupConfig(group).RetryMaxTimes
}

// Lock takes or renews leases. The body is the []view.QueueID granted.
func (c *Conn) Lock(group, clientID string, queues []protocol.QueueID, answer func(Reply)) {
	if refused := c.ensureGroup(group); refused.Code != Success {
		answer(refused)
		return
	}
	if m := c.member(group); m != nil && !m.orderly {
		m.orderly = true
		m.updateSettings()
	}
	queues = slices.DeleteFunc(queues, func(id protocol.QueueID) bool {
		return id.Broker != c.BrokerName() || c.checkQueue(id.Topic, id.Queue).Code != Success
	})
	c.ask(c.portOf(group), protocol.Lock{Group: group, ClientID: clientID[:min(len(clientID), longestClientID)], Queues: queues}, answer)
}

// Unlock gives leases up.
func (c *Conn) Unlock(group, clientID string, queues []protocol.QueueID, answer func(Reply)) {
	if c.group(group) == nil {
		answer(Reply{})
		return
	}
	c.askOneway(c.portOf(group), protocol.Unlock{Group: group, ClientID: clientID, Queues: queues}, answer)
}
