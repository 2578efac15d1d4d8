package broker

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	maxLevels          = 64
	laneSaveInterval   = 10 * sim.Second // DELAY-7
	laneStartupSilence = sim.Second      // DELAY-3
)

// delay parks an entry at its delay level, silently lowered to the highest there is (DELAY-1).
func (s *server) delay(e *entry) {
	table := s.settings.MessageDelayLevel
	level := int(min(e.Properties.Int(message.Delay), int64(len(table))))
	reason := event.ReasonDelay
	if e.group != "" {
		reason = event.ReasonRetryWait
	}
	e.Properties = e.Properties.Without(message.TimerDelayMs, message.TimerDelaySec, message.TimerDeliverMs).WithInt(message.Delay, int64(level))
	e.park(message.ScheduleTopic, level-1, reason)
	e.due = s.Now() + table[level-1].Milliseconds()
}

// waitingAt lists the records of a level that are still to be delivered.
func (n *Node) waitingAt(level int) []*message.Record {
	queue := n.store.Queue(message.ScheduleTopic, level-1)
	return queue.Between(n.progress().lanes[level], queue.Max())
}

func (s *server) recoverLanes() {
	s.lanes = make([]*sim.Timer, maxLevels+1)
	for level := 1; level <= maxLevels; level++ {
		// Progress may have been saved for records that a power loss then took.
		if end := s.store.Queue(message.ScheduleTopic, level-1).End(); s.progress.lanes[level] > end {
			s.progress.lanes[level], s.node.saved.lanes[level] = end, end
		}
		s.scheduleLane(level)
	}
}

func (s *server) scheduleLane(level int) {
	if waiting := s.node.waitingAt(level); len(waiting) > 0 {
		s.Arm(&s.lanes[level], max(waiting[0].TagsCode, s.Started+laneStartupSilence), func() { s.deliverLane(level) })
	}
}

// deliverLane releases a level's records in order, and stops at the first that is not due (DELAY-3).
func (s *server) deliverLane(level int) {
	for _, r := range s.node.waitingAt(level) {
		if r.TagsCode > s.Now() {
			break
		}
		s.Because(r.Stored)
		s.release(r, event.ReasonDue)
		s.advanceLane(level, r.Offset+1)
	}
	s.scheduleLane(level)
	s.afterAppend()
}

func (s *server) advanceLane(lane int, next int64) {
	s.progress.lanes[lane] = next
	s.broker.note(Change{Kind: LaneMoved, Queue: lane, At: next})
	s.Arm(&s.saveLanes, s.NextTick(laneSaveInterval), func() { s.node.saved.lanes = s.progress.clone().lanes })
	s.scheduleProgressCopy()
}

// progress is what the running process knows or, if there is none, what it saved.
func (n *Node) progress() progress {
	if n.server != nil {
		return n.server.progress
	}
	return n.saved
}
