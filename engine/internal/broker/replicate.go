package broker

import (
	"maps"
	"sort"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const reconnectInterval = 5 * sim.Second

// replicator is the master's side of copying its log to the slave (HA-4).
type replicator struct {
	connected bool
	acked     int64 // the end of the slave's log
	sending   bool
	next      *sim.Timer
	copy      *sim.Timer
	waiters   waiters
}

// slaveHello is a slave connecting.
type slaveHello struct{ end int64 }

// transfer carries the records after a position. The result is the end of the slave's log.
type transfer struct {
	from    int64
	records []*message.Record
}

// progressCopy carries consumer offsets and delay progress.
type progressCopy struct{ progress progress }

func (slaveHello) Kind() string   { return "replicate" }
func (transfer) Kind() string     { return "replicate" }
func (progressCopy) Kind() string { return "replicate" }

func (s *server) greetSlave() {
	if s.broker.Slave() != nil {
		s.sendTransfer(nil)
	}
}

func (s *server) slaveReached(end int64) {
	r := &s.replica
	if !r.connected && end > s.store.End() && s.broker.Stranded() > 0 {
		s.broker.tellMismatch(event.ReasonSlaveAhead)
	}
	r.connected, r.acked = true, end
	r.waiters.release(end)
	r.next.Cancel()
	s.scheduleTransfer()
}

// slaveHasAll is the master's whole test of a copy: the slave's log is at least as long as its own.
// A slave that kept what the master lost passes it without having any of the new records.
func (s *server) slaveHasAll() bool { return s.replica.connected && s.replica.acked >= s.store.End() }

// scheduleTransfer sets the time at which the oldest record that the slave lacks has had its latency.
func (s *server) scheduleTransfer() {
	r := &s.replica
	if s.broker.Slave() == nil || r.sending || r.next.Pending() {
		return
	}
	behind := s.store.Beyond(r.acked)
	switch {
	case !r.connected:
		r.next = s.After(reconnectInterval, s.greetSlave)
	case len(behind) > 0:
		latency := s.settings.ReplicaLatency.Milliseconds()
		r.next = s.At(behind[0].StoredAt+latency, func() {
			behind := s.store.Beyond(r.acked)
			s.sendTransfer(behind[:sort.Search(len(behind), func(i int) bool { return behind[i].StoredAt+latency > s.Now() })])
		})
	}
}

func (s *server) sendTransfer(records []*message.Record) {
	r := &s.replica
	r.sending = true
	s.port.Call(s.broker.Slave().Name, transfer{r.acked, records}, reconnectInterval, func(reply protocol.Reply) {
		r.sending = false
		if end, ok := reply.Body.(int64); ok {
			s.slaveReached(end)
		} else {
			r.connected = false
			s.scheduleTransfer()
		}
	})
}

// receiveTransfer acknowledges once the records are appended, not flushed.
func (s *server) receiveTransfer(master protocol.Peer, request transfer, reply func(protocol.Reply)) {
	// Bytes from a master that has since died could fork the two logs.
	if !master.Gone() && request.from == s.receivedTo() {
		for _, r := range request.records {
			s.appendCopy(r)
		}
	}
	reply(protocol.Reply{Body: s.receivedTo()})
	s.afterAppend()
}

// receivedTo is the length of the slave's log in bytes, whether it can read them or not.
func (s *server) receivedTo() int64 { return max(s.store.End(), s.unreadableTo) }

// appendCopy takes a record from the master. A master sends raw bytes from wherever the slave's log ends,
// which is the start of one of its own records only as long as the two logs are the same.
func (s *server) appendCopy(r *message.Record) {
	switch {
	case s.unreadableTo > 0:
		s.unreadableTo = r.End()
	case r.Position < s.store.End():
		s.unreadableTo = r.End()
		s.broker.tellMismatch(event.ReasonUnreadable)
	case s.broker.Diverged() && r.Offset != s.store.Queue(r.Topic, r.Queue).End():
		s.store.AppendUnqueued(r, s.broker.fileSize())
	default:
		s.store.Append(r, s.broker.fileSize())
	}
}

// receiveProgress adds the master's offsets to the slave's, which keeps those that the master has lost.
func (s *server) receiveProgress(copied progress) {
	maps.Copy(s.progress.offsets, copied.offsets)
	s.progress.lanes = copied.lanes
	s.node.saved = s.progress.clone()
}

// scheduleProgressCopy stands in for the slave's periodic fetch. It has work after a change, and after either node starts.
func (s *server) scheduleProgressCopy() {
	if s.isSlave || s.broker.Slave() == nil || len(s.progress.offsets)+len(s.progress.lanes) == 0 {
		return
	}
	interval := sim.Minute
	if s.V4 {
		interval = 10 * sim.Second
	}
	s.Arm(&s.replica.copy, s.NextTick(interval), func() {
		s.port.Oneway(s.broker.Slave().Name, progressCopy{s.progress.clone()}, s.scheduleProgressCopy)
	})
}
