package why

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// lost tells how a stored copy left its master, or is nil if it never did or has been copied back.
func (s *Scene) lost(m *story, stored *event.Event) *finding {
	lost := m.steps.after(stored).last(either(is(event.Lost), is(event.CopiedBack)), onRecordOf(stored))
	if lost == nil || lost.Kind == event.CopiedBack {
		return nil
	}
	links := []*event.Event{stored, m.steps.last(is(event.Sent)), s.milestones().before(lost).last(ofNode(event.Stopped, lost.Node))}
	if lost.Result == event.ResultGone {
		if diverged := s.divergenceAt(stored); diverged != nil {
			return found("unhandled.lost.diverged", lost, append(links, diverged)...)
		}
		return found("unhandled.lost."+lost.Reason, lost, links...)
	}
	b := s.broker(stored.Broker)
	if b == nil || !b.Master().Up() && b.Slave().ServesPulls() && !message.IsInternal(stored.Topic) { // consumers can read it there
		return nil
	}
	since := s.milestones().after(lost)
	links = append(links, since.first(ofNode(event.Started, b.Master().Name)), since.first(is(event.ReplicaMismatch, event.ReasonDiverged), ofNode(event.ReplicaMismatch, b.Slave().Name)))
	return found("unhandled.on-slave"+chanceToCopy(b), lost, links...).with("slave", b.Slave().Name)
}

// divergenceAt finds the master's parting from its slave's log, if the two were still apart when it stored a record.
func (s *Scene) divergenceAt(stored *event.Event) *event.Event {
	past := s.milestones().before(stored)
	diverged := past.last(is(event.ReplicaMismatch, event.ReasonDiverged), func(e *event.Event) bool { return e.Broker == stored.Broker })
	if diverged == nil || past.after(diverged).last(func(e *event.Event) bool {
		return is(event.Stopped, event.ReasonDiskLoss)(e) && (e.Node == diverged.Node || e.Node == s.masterOf(diverged.Broker))
	}) != nil {
		return nil
	}
	return diverged
}

// chanceToCopy is the last word of a code: whether the slave's records can be copied back now, after a stop, or no longer.
func chanceToCopy(b *broker.Broker) string {
	switch {
	case b.Diverged():
		return ".diverged"
	case b.Master().Up():
		return ".started"
	}
	return ""
}

// slaveAhead warns of records that a master has lost and its slave still has.
func (s *Scene) slaveAhead(b *broker.Broker) *finding {
	if b.Stranded() == 0 {
		return nil
	}
	about := &event.Event{Broker: b.Name}
	loss := s.milestones().last(ofNode(event.Stopped, b.Master().Name), is(event.Stopped, event.ReasonPowerLoss, event.ReasonDiskLoss))
	mismatch := s.milestones().after(loss).last(ofNode(event.ReplicaMismatch, b.Slave().Name))
	return found("on-slave"+chanceToCopy(b), about, loss, mismatch).with("n", b.Stranded()).with("slave", b.Slave().Name)
}
