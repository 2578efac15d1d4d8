package broker

import (
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// leaseTime is how long the broker honours a lease after its last renewal. The holder trusts it for only half as long, so it has
// stopped consuming well before anybody else can start (ORDER-2).
const leaseTime = 60 * sim.Second

// lease lets one client id of a group consume a queue, which keeps two orderly members from working on it at once (ORDER-1). A
// disconnect does not end it, because the holder's listener may still be running. So the successor of a killed member has to wait
// for the lease to run out (ORDER-2).
type lease struct {
	clientID string
	renewed  int64
	clock    *sim.Clock
}

func (l lease) live() bool { return l.clock != nil && l.clock.Now()-l.renewed <= leaseTime }

func (g *group) holdsLease() bool {
	for _, l := range g.leases {
		if l.live() {
			return true
		}
	}
	return false
}

// lock grants or renews each lease that is free, has run out, or is the caller's already. The reply leaves out the others.
func (s *server) lock(from protocol.Peer, request protocol.Lock) protocol.Reply {
	g := s.group(request.Group)
	var granted []protocol.QueueID
	for _, queue := range request.Queues {
		if held := g.leases[queue]; !held.live() || held.clientID == request.ClientID {
			g.leases[queue] = lease{request.ClientID, from.Time().Now(), from.Time()}
			granted = append(granted, queue)
		}
	}
	return protocol.Reply{Body: granted}
}

func (s *server) unlock(request protocol.Unlock) {
	g := s.group(request.Group)
	for _, queue := range request.Queues {
		if g.leases[queue].clientID == request.ClientID {
			delete(g.leases, queue)
		}
	}
}

// Lease tells who holds a queue's lease, since when it was last renewed, and the first instant after it.
func (b *Broker) Lease(group string, queue protocol.QueueID) (clientID string, renewed, over int64) {
	if s := b.Master().server; s != nil {
		if held := s.group(group).leases[queue]; held.live() {
			renewed = held.renewed + s.Now() - held.clock.Now() // a real member's lease is on wall time
			return held.clientID, renewed, renewed + leaseTime + 1
		}
	}
	return "", 0, 0
}
