package broker

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

const firstRetryLevel = 3 // RETRY-3

// sendBack stores a copy of a failed record, for a retry or as a dead letter (RETRY-1 to RETRY-5).
// It waits for neither flush nor replica (HA-5).
func (s *server) sendBack(request protocol.SendBack, reply func(protocol.Reply)) {
	if s.settings.BrokerPermission&protocol.PermWrite == 0 {
		reply(refusal(protocol.NoPermission, "the broker is not writable"))
		return
	}
	failed := s.store.At(request.Position)
	if failed == nil {
		reply(refusal(protocol.SystemError, "no record is at that commit-log offset"))
		return
	}
	if refused := s.admit(true, failed.Message); refused.Code != protocol.Success {
		reply(refused)
		return
	}
	e := &entry{Message: failed.Message, group: request.Group}
	e.Topic = message.RetryPrefix + request.Group
	e.ReconsumeTimes++
	e.Properties = e.Properties.WithDefault(message.RetryTopic, failed.Topic).WithDefault(message.OriginMessageID, failed.OffsetMsgID)
	s.broker.ensureTopic(e.Topic)

	if failed.ReconsumeTimes >= request.MaxReconsumeTimes || request.Level < 0 {
		s.deadLetter(e)
	} else {
		level := request.Level
		if level == 0 {
			level = firstRetryLevel + failed.ReconsumeTimes
		}
		e.Properties = e.Properties.WithInt(message.Delay, int64(level))
		s.delay(e)
	}
	s.Because(s.append(e).Stored)
	reply(protocol.Reply{})
	s.afterAppend()
}

// deadLetter redirects a group's entry to its DLQ, which is created on first use (DLQ-1).
func (s *server) deadLetter(e *entry) {
	e.Topic, e.queue, e.reason = message.DLQPrefix+e.group, 0, event.ReasonDeadLetter
	e.Properties = e.Properties.With(message.Delay, "-1")
	s.broker.ensureTopic(e.Topic)
}
