package network

import "github.com/mqlab/mqlab/engine/internal/protocol"

// PullObserver is a Handler that can say what became of a pull after it was sent.
type PullObserver interface {
	// Abandoned says whether the consumer has since given the queue up, so that it will throw the reply away.
	Abandoned(*protocol.Pull) bool
}

// Abandoned asks the process that sent a pull whether it still wants the reply.
//
// No real broker could know this, because no packet says it. It is only for labelling events and declaring waits: it keeps a
// message's journey from showing a pull that led nowhere. No rule may read it, so that a reply never depends on the answer.
func Abandoned(from protocol.Peer, pull *protocol.Pull) bool {
	port, isPort := from.(*Port)
	if !isPort {
		return false
	}
	observer, observes := port.handler.(PullObserver)
	return observes && observer.Abandoned(pull)
}
