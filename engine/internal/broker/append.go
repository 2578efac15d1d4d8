package broker

import (
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// entry is a message on its way into the commit log, and what its stored event will say.
type entry struct {
	message.Message
	queue  int
	due    int64 // of a parked record
	reason string
	result string
	group  string
}

func (b *Broker) fileSize() int64 { return int64(b.settings.MappedFileSizeCommitLog) }

// append writes one record. After the last of a run of them, call afterAppend.
func (s *server) append(e *entry) *message.Record {
	r := new(message.Record)
	r.Message, r.Broker, r.Queue, r.StoredAt, r.TagsCode = e.Message, s.broker.Name, e.queue, s.Now(), e.due
	if e.due == 0 {
		r.TagsCode = int64(filter.Hash(r.Properties.Value(message.Tags)))
	}
	s.store.Place(r, s.broker.fileSize())
	r.OffsetMsgID = message.OffsetID(s.broker.host, s.broker.port, r.Position)
	s.broker.noteDivergence()
	s.store.Append(r, s.broker.fileSize())
	if wall := s.broker.wall; wall != nil {
		r.WallTime = wall.Now()
		s.broker.note(Change{Kind: Appended, Record: r})
	}
	s.tellStored(r, e)
	return r
}

func (s *server) tellStored(r *message.Record, e *entry) {
	stored := r.Event(event.Stored)
	stored.OffsetMsgID, stored.Reason, stored.Result, stored.Group, stored.Due = r.OffsetMsgID, e.reason, e.result, e.group, e.due
	if message.IsInternal(r.Topic) {
		stored.OriginTopic = r.Properties.Value(message.RealTopic)
		stored.Count = r.Properties.Int(message.CheckTimes)
	}
	if r.Topic == message.ScheduleTopic {
		stored.Level = r.Queue + 1
	}
	r.Stored = s.Emit(stored)
}

// afterAppend sets going all that follows from a longer log.
func (s *server) afterAppend() {
	s.scheduleFlush()
	s.scheduleRetention()
	if !s.isSlave {
		s.scheduleTransfer()
		s.scheduleCheck()
	}
	s.dispatch()
}

// dispatch makes new records readable. Under SYNC_FLUSH that waits for the disk, but not in 4.9 (HA-2).
func (s *server) dispatch() {
	upTo := s.store.End()
	if s.syncFlush() && !s.V4 && !s.isSlave {
		upTo = s.store.Flushed
	}
	for _, r := range s.store.Dispatch(upTo) {
		switch {
		case !message.IsInternal(r.Topic):
			s.wakePulls(r)
		case s.isSlave: // parked records wait for the master (HA-6)
		case r.Topic == message.ScheduleTopic:
			s.scheduleLane(r.Queue + 1)
		case r.Topic == message.TimerTopic:
			s.scheduleTimer(r)
		}
	}
}

// park redirects an entry to a system topic, and notes where it is bound (DELAY-2).
func (e *entry) park(topic string, queue int, reason string) {
	e.Properties = e.Properties.With(message.RealTopic, e.Topic).WithInt(message.RealQueue, int64(e.queue))
	e.Topic, e.queue, e.reason = topic, queue, reason
}

// release appends the second record of a parked one, in its real queue (DELAY-5).
func (s *server) release(r *message.Record, reason string) {
	e := &entry{Message: r.Message, queue: int(r.Properties.Int(message.RealQueue)), reason: reason}
	e.Topic = r.Properties.Value(message.RealTopic)
	if group, ok := strings.CutPrefix(e.Topic, message.RetryPrefix); ok {
		e.reason, e.group = event.ReasonRetry, group
	} else if group, ok := strings.CutPrefix(e.Topic, message.DLQPrefix); ok {
		e.reason, e.group = event.ReasonDeadLetter, group
	}
	s.append(e)
}
