package broker

import (
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// RocketMQ replicates in one direction, and compares nothing but the length of the two logs. So a master that comes back
// with less than its slave has gets nothing back, and writes new records where the slave keeps the old ones.

// stranded is the records that the master has lost and its slave still has.
type stranded struct {
	records []*message.Record // by position
	// masterEnd is the shortest that the master's log has been since it lost them.
	masterEnd int64
	// fired holds those of them that are timer messages and were delivered.
	fired map[*message.Record]bool
}

func (s *stranded) noteFired(r *message.Record) {
	if s.fired == nil {
		s.fired = map[*message.Record]bool{}
	}
	s.fired[r] = true
}

// Stranded counts the records that only the slave has.
func (b *Broker) Stranded() int { return len(b.stranded.records) }

// Diverged says whether the master has written new records since it lost those that only the slave has.
func (b *Broker) Diverged() bool {
	return b.Stranded() > 0 && b.Master().store.End() > b.stranded.masterEnd
}

// findStranded must follow anything that takes records from either node, or gives the master its own back.
func (b *Broker) findStranded() {
	if b.Slave() == nil {
		b.stranded = stranded{}
		return
	}
	end, slave := b.Master().store.End(), b.Slave().store
	if b.Stranded() == 0 || end < b.stranded.masterEnd {
		b.stranded.masterEnd = end
	}
	overwritten := slices.DeleteFunc(b.stranded.records, func(r *message.Record) bool { return r.Position >= end || slave.At(r.Position) != r })
	b.stranded.records = append(overwritten, slave.From(end)...)
	maps.DeleteFunc(b.stranded.fired, func(r *message.Record, _ bool) bool { return slave.At(r.Position) != r })
}

// noteDivergence is called before the master appends a record.
func (b *Broker) noteDivergence() {
	if b.Stranded() > 0 && !b.Diverged() {
		b.tellMismatch(event.ReasonDiverged)
	}
}

func (b *Broker) tellMismatch(reason string) {
	b.env.Emit(event.Event{Kind: event.ReplicaMismatch, Broker: b.Name, Node: b.Slave().Name, Count: int64(b.Stranded()), Reason: reason})
}

// CopyFromSlave does what an operator must before starting a master that has lost records: it copies the slave's files.
// The master must be down, and must not have diverged.
func (b *Broker) CopyFromSlave() {
	master, slave := b.Master(), b.Slave()
	for _, r := range slave.store.From(master.store.End()) {
		if !slave.store.Queued(r) {
			master.store.AppendUnqueued(r, b.fileSize())
			continue
		}
		master.store.Append(r, b.fileSize())
		if b.stranded.fired[r] {
			master.saved.timersDone[r.Position] = true
		}
		if r.Ordinal != 0 {
			e := r.Event(event.CopiedBack)
			e.Cause, e.Node = 0, master.Name
			b.env.Emit(e)
		}
	}
	master.store.Flushed = master.store.End()
	master.store.Dispatch(master.store.End())
	if slave.server != nil {
		slave.server.unreadableTo = 0 // recovery cuts off what is no record
	}
	b.stranded = stranded{}
	b.copyProgressFromSlave()
}

// copyProgressFromSlave fills in the offsets and the delay progress that the master lacks. The slave's may be a minute old.
func (b *Broker) copyProgressFromSlave() {
	own, copied := b.Master().saved, b.Slave().progress()
	for _, key := range slices.SortedFunc(maps.Keys(copied.offsets), compareKeys) {
		if _, has := own.offsets[key]; has {
			continue
		}
		if own.offsets[key] = copied.offsets[key]; copied.offsets[key] != 0 {
			b.tellCommitted(key, copied.offsets[key], event.ReasonCopy)
		}
	}
	for lane, next := range copied.lanes {
		own.lanes[lane] = max(own.lanes[lane], next)
	}
}
