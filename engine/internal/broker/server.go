package broker

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/internal/store"
	"github.com/mqlab/mqlab/engine/scenario"
)

const registerInterval = 30 * sim.Second // ROUTE-1

// server is one life of a broker process: all that it holds in memory.
// Its own timers are message time; what depends on a client uses that peer's connection time.
type server struct {
	*sim.Process
	node     *Node
	broker   *Broker
	settings *scenario.BrokerSettings
	store    *store.Store
	port     *network.Port
	isSlave  bool

	progress               progress
	saveOffsets, saveLanes *sim.Timer
	resets                 map[offsetKey]int64
	latestPull             map[offsetKey]int64

	groups      []*group
	producers   []producer
	held        []*heldQueue // in a fixed order
	heldByQueue store.Table[heldQueue]

	flush     flusher
	replica   replicator
	lanes     []*sim.Timer // by delay level
	timers    timerWheel
	halves    transactions
	retention *sim.Timer

	// unreadableTo is where a slave's log ends, if what follows its last record is bytes that it cannot read. A restart cuts them off.
	unreadableTo int64
}

func newServer(n *Node) *server {
	b := n.broker
	s := &server{
		Process: b.env.NewProcess(), node: n, broker: b, settings: &b.settings, store: n.store,
		isSlave: n != b.Master(), progress: n.saved.clone(), resets: map[offsetKey]int64{}, latestPull: map[offsetKey]int64{},
	}
	s.port = b.net.Attach(n.Name, s)
	return s
}

func (s *server) start() {
	s.register()
	s.Every(registerInterval, s.register)
	s.store.Dispatch(s.store.End())
	if s.isSlave {
		s.port.Oneway(s.broker.Master().Name, slaveHello{end: s.store.End()}, nil)
	} else {
		s.recoverLanes()
		s.recoverTimers()
		s.recoverHalves()
		s.greetSlave()
		s.scheduleProgressCopy()
	}
	s.afterAppend()
}

func (s *server) register() {
	s.port.Oneway(protocol.NameServer, protocol.RegisterBroker{Broker: s.broker.Name, Role: s.node.role, Master: s.broker.Master().Name, Topics: s.broker.published()}, nil)
}

// Serve implements network.Handler.
func (s *server) Serve(from protocol.Peer, request protocol.Request, reply func(protocol.Reply)) {
	switch request := request.(type) {
	case *protocol.Send:
		s.send(from, request, reply)
	case *protocol.Pull:
		s.pull(from, request, reply)
	case protocol.SendBack:
		s.sendBack(request, reply)
	case protocol.EndTransaction:
		s.endTransaction(request)
	case protocol.Heartbeat:
		s.heartbeat(from, request)
		reply(protocol.Reply{})
	case protocol.Unregister:
		s.leave(from, event.ReasonUnregistered)
	case protocol.CheckClientConfig:
		reply(s.checkFilterSupport())
	case protocol.ListConsumers:
		reply(s.listConsumers(request.Group))
	case protocol.QueryOffset:
		reply(s.queryOffset(request))
	case protocol.UpdateOffset:
		s.takeReport(request)
	case protocol.SearchOffset:
		reply(protocol.Reply{Body: s.store.Queue(request.Topic, request.Queue).Search(request.Time)})
	case protocol.Lock:
		reply(s.lock(from, request))
	case protocol.Unlock:
		s.unlock(request)
	case slaveHello:
		s.slaveReached(request.end)
		s.scheduleProgressCopy()
	case transfer:
		s.receiveTransfer(from, request, reply)
	case progressCopy:
		s.receiveProgress(request.progress)
	default:
		reply(protocol.Reply{Code: protocol.NotSupported})
	}
}

// Closed implements network.Handler.
func (s *server) Closed(peer protocol.Peer) {
	s.forgetProducer(peer)
	s.forgetPulls(peer)
	s.leave(peer, event.ReasonClosed)
	if !s.isSlave && s.broker.Slave() != nil && peer.Name() == s.broker.Slave().Name {
		s.replica.connected = false
	}
}

func refusal(code int, remark string) protocol.Reply {
	return protocol.Reply{Code: code, Remark: remark}
}

// invalidParameter is the code for a bad queue id or name (LIMIT-3).
func (s *server) invalidParameter() int {
	if s.V4 {
		return protocol.SystemError
	}
	return protocol.InvalidParameter
}
