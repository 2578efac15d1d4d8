package broker

import (
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const leaseTime = 60 * sim.Second // ORDER-2

// lease lets one client id consume a queue in order. A disconnect does not end it.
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
