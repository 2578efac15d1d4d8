package broker

import (
	"maps"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// Each delay level is one queue of SCHEDULE_TOPIC_XXXX, called a lane here. All the records of a lane wait equally long,
// so they fall due in the order in which they came, and the broker need only ever look at the first.
// That is why there is a fixed table of delays and no free choice (DELAY-1 to DELAY-3).

const (
	maxLevels = 64
	// laneSaveInterval is how often the progress of the lanes is written to disk. A crash forgets the deliveries since the last
	// save, so the broker makes them again (DELAY-7).
	laneSaveInterval = 10 * sim.Second
	// laneStartupSilence is how long after the start of the process the lanes first run (DELAY-3).
	laneStartupSilence = sim.Second
)

// delay parks an entry in the lane of its delay level. A level beyond the table is silently lowered to the highest (DELAY-1), and
// a level overrides any timer that the message also asks for (TIMER-1). The wait counts from now, the time of storing, and not
// from when the message was made (DELAY-4).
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

// recoverLanes goes on from the saved progress, so what fell due while the broker was down is delivered late and is not lost
// (DELAY-7).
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

// deliverLane releases a level's records in order. It stops at the first that is not due, since none behind it can be (DELAY-3).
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
	s.node.note(Change{Kind: LaneMoved, Queue: lane, At: next})
	s.Arm(&s.saveLanes, s.NextTick(laneSaveInterval), func() { s.node.saved.lanes = maps.Clone(s.progress.lanes) })
	s.scheduleProgressCopy()
}
