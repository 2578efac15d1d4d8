package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// A lease is the broker's promise that only one client id of a group works on a queue. Without it, the old and the new owner
// of a queue could both be in their listeners during a rebalance, and the order would be lost [ORDER-1].
const (
	// The member renews its leases every 20 s and trusts one for 30 s. The broker honours it for 60 s, so a member that
	// is cut off stops beginning calls well before another can be given the queue [ORDER-2].
	renewInterval = 20 * sim.Second
	leaseTrusted  = 30 * sim.Second
	lockTimeout   = sim.Second
	// A member that gives a queue up waits handoverWait for its listener to return. Failing that it tries at each rebalance,
	// and unlocks regardless once the last renewal is forceUnlock old [ORDER-8].
	handoverWait = 500
	forceUnlock  = 20 * sim.Second
)

// leases says whether the member must lease each queue. Only an orderly one must, and not even that if it broadcasts, because
// it then shares its queues with nobody [BCAST-3].
func (p *process) leases() bool { return p.member.Orderly() && !p.member.Broadcasts() }

func (p *process) trustsLease(q *processQueue) bool {
	return !p.leases() || q.locked && p.Now()-q.lockedAt <= leaseTrusted
}

func (p *process) lockRequest(q *processQueue) protocol.Lock {
	return protocol.Lock{Group: p.member.Group, ClientID: p.member.ClientID, Queues: []protocol.QueueID{q.QueueID}}
}

// lock asks the master for a lease, or to renew one. If no answer comes, the member goes on believing what it believed before.
func (p *process) lock(q *processQueue, done func(answered bool)) {
	p.port.Call(p.routes.Master(q.Broker), p.lockRequest(q), lockTimeout, func(reply protocol.Reply) {
		granted, answered := reply.Body.([]protocol.QueueID)
		if answered {
			q.locked = len(granted) > 0
			if q.locked {
				q.lockedAt = p.Now()
			}
		}
		done(answered)
	})
}

// leaseNew takes the lease of a queue before the queue is accepted. The broker refuses while the last owner has it, and a crash
// does not free it, so the queue of a killed member stands still until its lease has run out [ORDER-2].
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
		known := slices.Index(p.denied, q.QueueID)
		switch {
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

// relock is for a queue whose lease has lapsed while messages wait. The member calls no listener without the lease, since
// another member may have the queue by now, and keeps asking for it [ORDER-3].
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

// handOver frees the lease of a queue that the member has given up. While a listener call is still at work on the queue, the
// lease is kept, or the next owner would start beside it [ORDER-8].
func (p *process) handOver(q *processQueue) {
	if p.leases() && q.listening {
		q.releasedAt = p.Now()
		p.releasing = append(p.releasing, q)
	} else {
		p.unlock(q)
	}
}

// listenerLeft frees the lease at once if the call has returned within the short wait of the handover. A later one is left to
// the next rebalance [ORDER-8].
func (p *process) listenerLeft(q *processQueue) {
	if p.Now()-q.releasedAt <= handoverWait {
		p.finishReleasing()
	}
}

// finishReleasing frees the leases that were kept for a listener call, if that has returned or has taken too long [ORDER-8].
func (p *process) finishReleasing() {
	p.releasing = slices.DeleteFunc(p.releasing, func(q *processQueue) bool {
		free := !q.listening || p.Now() > q.lockedAt+forceUnlock
		if free {
			p.unlock(q)
		}
		return free
	})
}
