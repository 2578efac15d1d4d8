package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// ORDER-2, ORDER-8.
const (
	renewInterval = 20 * sim.Second
	leaseTrusted  = 30 * sim.Second
	lockTimeout   = sim.Second
	handoverWait  = 500
	forceUnlock   = 20 * sim.Second
)

// leases says whether the member needs the broker's leave for each queue. A broadcast one does not (BCAST-3).
func (p *process) leases() bool { return p.member.Orderly() && !p.member.Broadcasts() }

func (p *process) trustsLease(q *processQueue) bool {
	return !p.leases() || q.locked && p.Now()-q.lockedAt <= leaseTrusted
}

func (p *process) lockRequest(q *processQueue) protocol.Lock {
	return protocol.Lock{Group: p.member.Group, ClientID: p.member.ClientID, Queues: []protocol.QueueID{q.QueueID}}
}

// lock asks the master for a lease. With no answer, what the member believed stands.
func (p *process) lock(q *processQueue, done func(answered bool)) {
	p.port.Call(p.routes.Master(q.Broker), p.lockRequest(q), lockTimeout, func(reply protocol.Reply) {
		granted, answered := reply.Body.([]protocol.QueueID)
		if answered {
			if q.locked = len(granted) > 0; q.locked {
				q.lockedAt = p.Now()
			}
		}
		done(answered)
	})
}

// leaseNew takes the lease of a queue before the queue is accepted.
func (p *process) leaseNew(q *processQueue, done func(leased bool)) {
	if !p.leases() {
		done(true)
		return
	}
	if slices.ContainsFunc(p.releasing, func(old *processQueue) bool { return old.QueueID == q.QueueID }) {
		done(false)
		return
	}
	p.lock(q, func(answered bool) {
		switch known := slices.Index(p.denied, q.QueueID); {
		case q.locked && known >= 0:
			p.denied = slices.Delete(p.denied, known, known+1)
		case !q.locked && answered && known < 0:
			p.denied = append(p.denied, q.QueueID)
			p.emit(q.event(event.LeaseDenied))
		}
		done(q.locked)
	})
}

func (p *process) renewLeases() {
	for _, q := range p.queues {
		p.lock(q, func(bool) {})
	}
}

// relock keeps asking for a lease that has lapsed while messages wait for it (ORDER-3).
func (p *process) relock(q *processQueue) {
	q.working = true
	p.lock(q, func(bool) {
		pause := pullErrorPause
		if p.trustsLease(q) {
			pause = turnPause
		}
		q.relocking = p.comeBack(q, pause)
	})
}

func (p *process) unlock(q *processQueue) {
	if p.leases() {
		p.port.Oneway(p.routes.Master(q.Broker), protocol.Unlock(p.lockRequest(q)), nil)
	}
}

// handOver frees a released queue's lease, but not under a listener that is still at work on it.
func (p *process) handOver(q *processQueue) {
	if p.leases() && q.listening {
		q.releasedAt, p.releasing = p.Now(), append(p.releasing, q)
	} else {
		p.unlock(q)
	}
}

func (p *process) listenerLeft(q *processQueue) {
	if p.Now()-q.releasedAt <= handoverWait {
		p.finishReleasing()
	}
}

func (p *process) finishReleasing() {
	p.releasing = slices.DeleteFunc(p.releasing, func(q *processQueue) bool {
		free := !q.listening || p.Now() > q.lockedAt+forceUnlock
		if free {
			p.unlock(q)
		}
		return free
	})
}
