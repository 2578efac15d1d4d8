package broker

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// firstRetryLevel is why the first retry takes 10 s: that is the third entry of the table of delays, "1s 5s 10s 30s 1m ...". Each
// later retry takes the next level, so the 16 retries use up the table's 18 levels, and end with 2 h (RETRY-3, RETRY-12).
const firstRetryLevel = 3

// sendBack takes back a message whose listener failed. A queue cannot skip one record and come back to it, so the broker stores a
// copy for later and the consumer moves on. The request names only a position, and the copy is made from the broker's own record,
// so whatever the listener changed is lost (RETRY-1). The reply waits for neither flush nor replica, even on a broker whose sends
// do (HA-5).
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
	// The copy is bound for the group's own retry topic, so that no other group gets it again (RETRY-6).
	e.Topic = message.RetryPrefix + request.Group
	e.ReconsumeTimes++
	// The first failure notes where the message came from, and later ones keep that (RETRY-5).
	e.Properties = e.Properties.WithDefault(message.RetryTopic, failed.Topic).WithDefault(message.OriginMessageID, failed.OffsetMsgID)
	s.node.ensureTopic(e.Topic)

	// The count starts at 0, so a limit of 16 means 17 deliveries (RETRY-4). A listener can give up sooner by asking for a
	// negative level (RETRY-2), or choose its own wait with a positive one (RETRY-3).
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

// deadLetter redirects a group's entry to its dead-letter queue, which is created on first use (DLQ-1). It goes there with no
// delay, and nothing delivers it again unless an operator does (DLQ-3).
func (s *server) deadLetter(e *entry) {
	e.Topic, e.queue = message.DLQPrefix+e.group, 0
	e.reason = event.ReasonDeadLetter
	e.Properties = e.Properties.With(message.Delay, "-1")
	s.node.ensureTopic(e.Topic)
}
