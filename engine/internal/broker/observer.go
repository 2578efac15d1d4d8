package broker

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// observer sees all the replicas at once, as no node can. The nodes tell it what happens, and it makes the events that need
// that wider view, such as "lost, but the slave has it". It only labels events: nothing that a node does depends on it.
type observer interface {
	recordsLost(from *Node, records []*message.Record, how sim.Ending)
	recordsExpired()
	masterWillAppend()
	slaveIsAhead()
	slaveCannotRead()
	groupChanged(on *Node, change event.Event)
}

// stranded is the records that the master has lost and its slave still has.
//
// RocketMQ replicates in one direction, and compares nothing but the length of the two logs. So a master that comes back
// with less than its slave has gets nothing back, and writes new records where the slave keeps the old ones (HA-8).
type stranded struct {
	records []*message.Record // by position
	// masterEnd is the shortest that the master's log has been since it lost them.
	masterEnd int64
}

// Stranded counts the records that only the slave has.
func (b *Broker) Stranded() int { return len(b.stranded.records) }

// Diverged says whether the master has written new records since it lost those that only the slave has.
func (b *Broker) Diverged() bool {
	return b.Stranded() > 0 && b.Master().store.End() > b.stranded.masterEnd
}

// findStranded must follow anything that takes records from either node.
func (b *Broker) findStranded() {
	if b.Slave() == nil {
		return
	}
	end, slave := b.Master().store.End(), b.Slave().store
	if b.Stranded() == 0 || end < b.stranded.masterEnd {
		b.stranded.masterEnd = end
	}
	overwritten := slices.DeleteFunc(b.stranded.records, func(r *message.Record) bool { return r.Position >= end || slave.At(r.Position) != r })
	b.stranded.records = append(overwritten, slave.From(end)...)
}

func (b *Broker) recordsLost(from *Node, records []*message.Record, how sim.Ending) {
	for _, r := range records {
		result := event.ResultGone
		if slices.ContainsFunc(b.nodes, func(other *Node) bool { return other.store.Queued(r) }) {
			result = event.ResultOnSlave
		}
		// What only the slave lost, it copies again.
		if r.Ordinal != 0 && (from == b.Master() || result == event.ResultGone) {
			e := r.Event(event.Lost)
			e.Cause = 0
			e.Node = from.Name
			e.Reason, e.Result = string(how), result
			b.env.Emit(e)
		}
	}
	b.findStranded()
}

func (b *Broker) recordsExpired() { b.findStranded() }

func (b *Broker) masterWillAppend() {
	if b.Stranded() > 0 && !b.Diverged() {
		b.emitMismatch(event.ReasonDiverged)
	}
}

func (b *Broker) slaveIsAhead() {
	if b.Stranded() > 0 {
		b.emitMismatch(event.ReasonSlaveAhead)
	}
}

func (b *Broker) slaveCannotRead() { b.emitMismatch(event.ReasonUnreadable) }

func (b *Broker) emitMismatch(reason string) {
	b.env.Emit(event.Event{Kind: event.ReplicaMismatch, Broker: b.Name, Node: b.Slave().Name, Count: int64(b.Stranded()), Reason: reason})
}

// groupChanged makes one event of what every replica sees, since a member heartbeats to them all.
func (b *Broker) groupChanged(on *Node, change event.Event) {
	if on == b.serving() {
		change.Broker = b.Name
		b.env.Follow(change)
	}
}
