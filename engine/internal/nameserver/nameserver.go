// Package nameserver keeps the routes: which brokers are alive, and what topics they have.
//
// A name server only listens. Brokers register with it, clients ask it for routes, and it tells nobody of a change,
// so every client's route can be out of date (ROUTE-1). Start at register, and then read Route.
package nameserver

import (
	"maps"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// silenceLimit is how long a broker may go without registering before it is dropped. A machine that loses its power closes no
// connection, so for two minutes its routes are handed out as if it were alive (ROUTE-2).
const silenceLimit = 120 * sim.Second

// Server is the one name server of a world. It never fails, though it can be cut off.
type Server struct {
	env     *sim.Env
	port    *network.Port
	brokers []*registration // by name
}

type registration struct {
	broker        string
	topics        map[string]scenario.TopicSettings
	changed       map[string]scenario.TopicSettings // since the last full registration
	master, slave liveness
}

// liveness is the node that last registered in a role.
type liveness struct {
	node   string
	peer   protocol.Peer
	expiry *sim.Timer
}

func (l liveness) replica() protocol.Replica {
	return protocol.Replica{Node: l.node, Registered: l.expiry.Pending()}
}

// New starts the name server.
func New(env *sim.Env, net *network.Network) *Server {
	s := &Server{env: env}
	s.port = net.Attach(protocol.NameServer, s)
	return s
}

// Serve implements network.Handler.
func (s *Server) Serve(from protocol.Peer, request protocol.Request, reply func(protocol.Reply)) {
	switch request := request.(type) {
	case protocol.RegisterBroker:
		s.register(from, request)
	case protocol.GetRoute:
		if route := s.Route(request.Topic); route != nil {
			reply(protocol.Reply{Body: route})
		} else {
			reply(protocol.Reply{Code: protocol.TopicNotExist})
		}
	default:
		reply(protocol.Reply{Code: protocol.NotSupported})
	}
}

// Closed implements network.Handler. A broker that stops or is killed closes its connection, and so is dropped at once (ROUTE-2).
func (s *Server) Closed(peer protocol.Peer) {
	for _, b := range s.brokers {
		for _, node := range []*liveness{&b.master, &b.slave} {
			if node.peer == peer {
				node.expiry.Cancel()
			}
		}
	}
}

// register notes that a node is alive in a role. The topics are the master's to say, and a slave's count only while no master is
// registered.
func (s *Server) register(from protocol.Peer, request protocol.RegisterBroker) {
	i, found := slices.BinarySearchFunc(s.brokers, request.Broker, func(b *registration, name string) int { return strings.Compare(b.broker, name) })
	if !found {
		s.brokers = slices.Insert(s.brokers, i, &registration{broker: request.Broker})
	}
	b := s.brokers[i]
	for _, role := range []*liveness{&b.master, &b.slave} {
		if role.node == from.Name() { // a node has one role at a time, so this registration replaces its last
			role.expiry.Cancel()
		}
	}
	node := &b.master
	if request.Role == protocol.Slave {
		node = &b.slave
	}
	switch {
	case request.Increment && b.changed != nil:
		maps.Copy(b.changed, request.Topics)
	case request.Increment:
		b.changed = maps.Clone(request.Topics)
	case request.Role == protocol.Master || !b.master.expiry.Pending():
		b.topics, b.changed = request.Topics, nil
	}
	scan := 5 * sim.Second
	if s.env.V4 {
		scan = 10 * sim.Second
	}
	node.expiry.Cancel()
	// A node is registered for as long as this timer is pending.
	*node = liveness{from.Name(), from, s.env.At(sim.TickAfter(s.env.Now()+silenceLimit, 0, scan), func() {})}
	if !b.master.expiry.Pending() {
		b.master.node = request.Master
	}
}

// Route is a topic's route now, or nil. A broker stays in it for as long as either of its nodes is registered, so that consumers
// can fall back to the slave, while producers leave out a broker that has no master (HA-6).
func (s *Server) Route(topic string) protocol.Route {
	var route protocol.Route
	for _, b := range s.brokers {
		master, slave := b.master.replica(), b.slave.replica()
		settings, has := b.changed[topic]
		if !has {
			settings, has = b.topics[topic]
		}
		if has && (master.Registered || slave.Registered) {
			route = append(route, protocol.BrokerRoute{Broker: b.broker, Master: master, Slave: slave, TopicSettings: settings})
		}
	}
	return route
}

// HasMaster says whether a broker's master is registered.
func (s *Server) HasMaster(broker string) bool {
	return slices.ContainsFunc(s.brokers, func(b *registration) bool { return b.broker == broker && b.master.expiry.Pending() })
}

// Waits declares the scans that will drop a silent broker.
func (s *Server) Waits(declare sim.Waits) {
	for _, b := range s.brokers {
		for _, node := range []liveness{b.master, b.slave} {
			if node.peer != nil && (node.peer.Gone() || !s.port.Reaches(node.peer.Name())) {
				declare.For(node.expiry, view.Wait{Kind: view.WaitEviction, Node: protocol.NameServer, Subject: node.peer.Name()})
			}
		}
	}
}
