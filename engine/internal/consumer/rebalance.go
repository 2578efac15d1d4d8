package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// REBAL-2, REBAL-3.
const (
	rebalanceInterval = 20 * sim.Second
	rebalanceGap      = sim.Second
	firstPullAfter    = 500
)

// balancer is the state of the member's rebalance thread.
type balancer struct {
	nextRebalance *sim.Timer
	rebalancing   bool
	notified      bool // during the present run
	balanced      bool // the last run took the whole share
	notBefore     int64
	// denied are queues of the share that are still leased to another; releasing, those not yet unlocked.
	denied    []protocol.QueueID
	releasing []*processQueue
}

func (p *process) rebalanceSoon() {
	if p.rebalancing {
		p.notified = true
		return
	}
	p.Arm(&p.nextRebalance, p.notBefore, p.rebalance)
}

// firstRebalance ends a cold start.
func (p *process) firstRebalance() {
	p.rebalancing = false
	p.rebalanceSoon()
}

// rebalance works out the member's share, topic by topic, with no coordinator (REBAL-1).
func (p *process) rebalance() {
	if p.drained != nil {
		return
	}
	p.rebalancing, p.notified, p.balanced = true, false, true
	p.finishReleasing()
	sim.InTurn(p.subscriptions, p.rebalanceTopic, func() {
		p.releaseWhere(func(id protocol.QueueID) bool { return p.subscription(id.Topic) == nil })
		p.rebalancing = false
		pause := rebalanceInterval
		if !p.V4 && !p.Warming {
			if p.notBefore = p.Now() + rebalanceGap; !p.balanced {
				pause = rebalanceGap
			}
		}
		if p.notified && !p.Warming {
			p.rebalanceSoon()
		}
		if p.balanced {
			p.Because(0)
		}
		p.Arm(&p.nextRebalance, p.Now()+pause, p.rebalance)
	})
}

func (p *process) rebalanceTopic(sub *subscription, done func()) {
	// The route is read before it is fetched, so one that was missing counts only next time (RETRY-11).
	entry := *p.routes.Of(sub.Topic)
	switch {
	case entry.Route == nil && p.member.Broadcasts():
		done()
	case entry.Route == nil:
		p.findTopic(sub.Topic, done)
	case p.member.Broadcasts(): // BCAST-1
		sub.route = entry.Route
		p.takeShare(sub, entry.Readable, done)
	default:
		node := p.anyNode(sub.Topic)
		p.port.Call(node, protocol.ListConsumers{Group: p.member.Group}, route.RequestTimeout, func(reply protocol.Reply) {
			ids, listed := reply.Body.([]string)
			if !listed { // it keeps its queues
				done()
				return
			}
			sub.route, sub.asked, sub.clientIDs = entry.Route, node, ids
			p.takeShare(sub, allocate(p.settings.AllocateMessageQueueStrategy, entry.Readable, ids, p.member.ClientID), done)
		})
	}
}

// findTopic asks for a missing route. A 5.x client that so meets a new broker heartbeats at once, and is told to rebalance.
func (p *process) findTopic(topic string, done func()) {
	known := len(p.routes.Nodes(true))
	p.routes.Fetch(p.routes.Of(topic), func() {
		if !p.V4 && len(p.routes.Nodes(true)) > known {
			p.heartbeat(done)
		} else {
			done()
		}
	})
}

// takeShare drops what is no longer in the share and takes what is new. A change renews the subscription's version (SUB-1).
func (p *process) takeShare(sub *subscription, share []protocol.QueueID, done func()) {
	inShare := make(map[protocol.QueueID]bool, len(share))
	for _, id := range share {
		inShare[id] = true
	}
	changed := p.releaseWhere(func(id protocol.QueueID) bool { return id.Topic == sub.Topic && !inShare[id] })
	cause := p.Cause()
	sim.Together(share, func(id protocol.QueueID, done func()) {
		if p.queue(id) != nil {
			done()
			return
		}
		p.Because(cause)
		p.take(id, func(taken bool) {
			changed, p.balanced = changed || taken, p.balanced && taken
			if !taken && !slices.Contains(p.denied, id) {
				sub.route = nil // so that the next run counts as a wait
			}
			done()
		})
	}, func() {
		if !changed {
			done()
			return
		}
		sub.Version = p.Stamp()
		p.heartbeat(func() {
			p.startPulling(sub.Topic)
			done()
		})
	})
}

func (p *process) queue(id protocol.QueueID) *processQueue { return p.queuesByID[id] }

func (p *process) take(id protocol.QueueID, done func(taken bool)) {
	q := &processQueue{QueueID: id, offset: -1, throttledAt: -1}
	p.leaseNew(q, func(leased bool) {
		if !leased {
			done(false)
			return
		}
		p.findStart(id, func(offset int64, reason string) {
			if reason != "" {
				p.hold(q, offset, reason)
			}
			done(reason != "")
		})
	})
}

func (p *process) hold(q *processQueue, offset int64, reason string) {
	p.assignments++
	q.assignment = p.assignments
	q.startConfirmed = p.Warming
	p.queues = append(p.queues, q)
	p.queuesByID[q.QueueID] = q
	p.beginAt(q, offset, reason)
	e := q.event(event.Assigned)
	e.Offset, e.Reason = offset, reason
	p.emit(e)
}

// beginAt sets a queue's first pull. An offset that the member only computed is not reported until a pull has confirmed it.
func (p *process) beginAt(q *processQueue, offset int64, reason string) {
	q.next = offset
	if reason == event.ReasonStored || reason == event.ReasonYoungQueue || p.Warming {
		q.offset = offset
	}
	if p.Warming {
		p.reportOffset(q)
	} else if reason == event.ReasonYoungQueue {
		p.scheduleReport(q)
	}
}

func (p *process) startPulling(topic string) {
	delay := int64(firstPullAfter)
	if p.V4 || p.Warming {
		delay = 0
	}
	for _, q := range p.queues {
		if q.Topic == topic && q.postponed == nil {
			p.postponePull(q, delay)
		}
	}
}

func (p *process) releaseWhere(gone func(protocol.QueueID) bool) (released bool) {
	p.denied = slices.DeleteFunc(p.denied, gone)
	cause := p.Cause()
	for i := 0; i < len(p.queues); i++ {
		if q := p.queues[i]; gone(q.QueueID) {
			p.Because(cause)
			p.release(q, event.ReasonRebalance)
			i, released = i-1, true
		}
	}
	return released
}

// release gives a queue up. Calls that are running go on, but their results will be ignored (REBAL-8).
func (p *process) release(q *processQueue, reason string) {
	q.dropped = true
	q.postponed.Cancel()
	p.queues = slices.DeleteFunc(p.queues, func(other *processQueue) bool { return other == q })
	delete(p.queuesByID, q.QueueID)
	e := q.event(event.Released)
	e.Count, e.Reason = int64(q.count), reason
	p.emit(e)
	p.reportOffset(q)
	p.handOver(q)
}
