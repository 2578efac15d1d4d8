package consumer

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// PULL-3, PULL-5, PULL-6.
const (
	pullTimeout         = 30 * sim.Second
	flowControlInterval = 50
	pullErrorPause      = 3 * sim.Second
)

func (p *process) postponePull(q *processQueue, delay int64) {
	q.postponed = p.After(delay, func() { p.pull(q) })
}

// pull sends the queue's one outstanding request (PULL-1).
func (p *process) pull(q *processQueue) {
	sub := p.subscription(q.Topic)
	switch {
	case q.dropped || p.drained != nil || p.throttle(q):
		return
	case sub == nil || p.leases() && !q.locked: // ORDER-3
		p.postponePull(q, pullErrorPause)
		return
	case p.member.Orderly() && !q.startConfirmed:
		p.confirmStart(q)
		return
	}
	request := &protocol.Pull{
		Group: p.member.Group, QueueID: q.QueueID, Offset: q.next, SubVersion: sub.Version,
		MaxMessages: p.settings.PullBatchSize, Assignment: q.assignment,
	}
	if !p.member.Broadcasts() {
		request.Commit = q.offset // CONS-6
	}
	node := p.chooseNode(q)
	q.pulledAt = p.Now()
	p.port.Call(node, request, pullTimeout, func(reply protocol.Reply) { p.pullEnded(q, node, reply) })
}

// Abandoned implements network.PullObserver.
func (p *process) Abandoned(pull *protocol.Pull) bool {
	q := p.queue(pull.QueueID)
	return q == nil || q.assignment != pull.Assignment
}

// confirmStart works out an orderly member's start again, in case the queue's last owner has reported an offset since
// the rebalance. With no saved offset it finds the queue's end again, and so passes over whatever arrived in between.
func (p *process) confirmStart(q *processQueue) {
	p.findStart(q.QueueID, func(offset int64, reason string) {
		switch {
		case q.dropped:
			return
		case reason == "":
			p.postponePull(q, pullErrorPause)
			return
		case offset != q.next:
			e := q.event(event.OffsetMoved)
			e.Offset, e.Count, e.Reason = offset, offset-q.next, event.ReasonFirstPull
			p.emit(e)
		}
		q.startConfirmed = true
		p.beginAt(q, offset, reason)
		p.pull(q)
	})
}

func (p *process) pullEnded(q *processQueue, node string, reply protocol.Reply) {
	if q.dropped || p.drained != nil {
		return
	}
	if result, answered := reply.Body.(*protocol.PullResult); answered {
		p.pulled(q, reply.Code, result)
	} else {
		p.pullFailed(q, node, reply)
	}
}

func (p *process) chooseNode(q *processQueue) string {
	node := p.routes.Node(q.QueueID, q.trySlave)
	if fromSlave := node != p.routes.Master(q.Broker); fromSlave != q.fromSlave {
		e := q.event(event.ReadMoved)
		switch q.fromSlave, e.Node = fromSlave, node; {
		case !fromSlave:
			e.Reason = event.ReasonMaster
		case q.trySlave:
			e.Reason = event.ReasonFarBehind
		default:
			e.Reason = event.ReasonMasterGone
		}
		p.emit(e)
	}
	return node
}

func (p *process) pulled(q *processQueue, code int, result *protocol.PullResult) {
	from := q.next
	q.next, q.trySlave, q.failing = result.Next, result.TrySlave, 0
	q.flowControlled = q.flowControlled && result.Next < result.Max
	switch code {
	case protocol.PullOffsetMoved:
		p.offsetMoved(q, from, result)
		return
	case protocol.Success:
		p.receive(q, result)
	default:
		if q.count == 0 { // CONS-5: this is how filtered messages are passed
			p.advance(q, result.Next)
		}
	}
	p.pull(q)
}

// receive caches the pulled messages that pass the client's own check of the tag, and hands them to the listener's threads.
func (p *process) receive(q *processQueue, result *protocol.PullResult) {
	first := len(q.cache)
	for _, r := range result.Records {
		m := &cached{Record: r, reconsumeTimes: r.ReconsumeTimes, lag: result.Max - r.Offset, last: r.Stored, began: -1}
		if p.passesTagCheck(m) {
			q.add(m)
		}
	}
	if p.member.Orderly() {
		p.consumeInOrder(q)
	} else {
		p.consumeConcurrently(q, q.cache[first:])
	}
}

func (p *process) passesTagCheck(m *cached) bool {
	sub := p.subscription(m.Topic)
	if sub == nil {
		return true
	}
	wanted, reason := CheckTag(sub.Tags, &m.Message)
	if !wanted {
		p.emitAbout(m, event.Filtered, func(e *event.Event) { e.Reason, e.Detail = reason, sub.Expression })
	}
	return wanted
}

// offsetMoved saves where the broker says to go on, and takes the queue again through a rebalance (PULL-4).
func (p *process) offsetMoved(q *processQueue, from int64, result *protocol.PullResult) {
	p.emit(OffsetMoved(q.QueueID, from, result))
	q.offset = result.Next
	p.release(q, event.ReasonOffsetMoved)
	p.rebalanceSoon()
}

func (p *process) pullFailed(q *processQueue, node string, reply protocol.Reply) {
	if q.failing != reply.Code {
		e := q.event(event.PullFailed)
		q.failing, e.Code, e.Reason = reply.Code, reply.Code, reply.Failure()
		p.emit(e)
	}
	if reply.Code >= protocol.CannotConnect {
		p.cutOff[node] = true
	} else if p.cutOff[node] && !p.V4 { // a 5.x client heartbeats on a new connection
		delete(p.cutOff, node)
		p.heartbeat(func() {})
	}
	p.postponePull(q, pullErrorPause)
}

// overLimit says which threshold of PULL-5 the cache has passed, if any.
func (p *process) overLimit(q *processQueue) string {
	switch {
	case q.count > p.settings.PullThresholdForQueue:
		return event.ReasonCount
	case q.bytes>>20 > p.settings.PullThresholdSizeForQueue:
		return event.ReasonSize
	case !p.member.Orderly() && q.span() > int64(p.settings.ConsumeConcurrentlyMaxSpan):
		return event.ReasonSpan
	}
	return ""
}

func (p *process) throttle(q *processQueue) bool {
	reason := p.overLimit(q)
	if reason == "" {
		return false
	}
	if q.throttledAt = p.Now(); !q.flowControlled {
		e := q.event(event.FlowControl)
		q.flowControlled, e.Count, e.Reason = true, int64(q.count), reason
		p.emit(e)
	}
	return true
}

// resumePull pulls at the first of the real client's 50 ms checks that would find room.
func (p *process) resumePull(q *processQueue) {
	if q.throttledAt >= 0 && p.overLimit(q) == "" {
		p.postponePull(q, sim.TickAfter(p.Now(), q.throttledAt, flowControlInterval)-p.Now())
		q.throttledAt = -1
	}
}
