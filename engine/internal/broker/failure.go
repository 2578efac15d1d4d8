package broker

import (
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/internal/store"
)

// Stop ends the process, and loses what LOSS-1 to LOSS-4 say of that way of ending.
// A node that is down already can still lose its power or its disk.
func (n *Node) Stop(how sim.Ending) {
	env := n.broker.env
	env.Follow(event.Event{Kind: event.Stopped, Node: n.Name, Reason: string(how)})
	before := n.offsets()
	n.broker.note(Change{Kind: Shrunk})
	if s := n.server; s != nil {
		if how == sim.Stop {
			s.writeMarks()
			n.saved, n.store.Flushed = s.progress, n.store.End()
		}
		s.End()
		s.port.Close(how.Silent())
		n.server = nil
	}
	switch how {
	case sim.PowerLoss:
		n.lose(n.store.Truncate(n.store.Flushed), how)
	case sim.DiskLoss:
		lost := n.store.Records()
		n.store = store.New()
		n.lose(lost, how)
		n.saved = newProgress()
	default: // the page cache outlives a process
	}
	if n == n.broker.Master() {
		n.tellOffsetsFellBack(before)
	}
}

func (n *Node) lose(records []*message.Record, how sim.Ending) {
	b := n.broker
	for _, r := range records {
		result := event.ResultGone
		if slices.ContainsFunc(b.Nodes(), func(other *Node) bool { return other.store.Queued(r) }) {
			result = event.ResultOnSlave
		}
		if n == b.Master() && n.saved.timersDone[r.Position] {
			delete(n.saved.timersDone, r.Position) // a new record may take that position
			b.stranded.noteFired(r)
		}
		// What only the slave lost, it copies again.
		if r.Ordinal != 0 && (n == b.Master() || result == event.ResultGone) {
			e := r.Event(event.Lost)
			e.Cause, e.Node, e.Reason, e.Result = 0, n.Name, string(how), result
			b.env.Emit(e)
		}
	}
	b.findStranded()
}

func (n *Node) tellOffsetsFellBack(before map[offsetKey]int64) {
	for _, key := range slices.SortedFunc(maps.Keys(before), compareKeys) {
		if now := n.saved.offsets[key]; now != before[key] {
			n.broker.tellCommitted(key, now, event.ReasonRestart)
		}
	}
}
