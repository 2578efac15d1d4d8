package consumer

import (
	"math"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/producer"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	// sendBackTimeout is how long the listener's thread waits for the broker to take a failed message back [RETRY-1].
	sendBackTimeout = 5 * sim.Second
	// firstRetryLevel is the delay level of a first retry, which is 10 s. Each later retry takes the next level [RETRY-3].
	firstRetryLevel = 3
)

// maxReconsumeTimes is the limit on retries. The default of -1 has two meanings. For a concurrent listener it is 16, which
// makes 17 deliveries [RETRY-4]. For an orderly one it is as good as no limit, since to skip a message would break the order,
// so by default a message that always fails blocks its queue for ever [ORDER-5].
func (p *process) maxReconsumeTimes() int {
	switch {
	case p.settings.MaxReconsumeTimes >= 0:
		return p.settings.MaxReconsumeTimes
	case p.member.Orderly():
		return math.MaxInt32
	}
	return 16
}

// sendBack asks the master that a message came from to deliver it again later. The request names the record by its position in
// the commit log and has no body, so the broker copies its own record, and whatever the listener changed is lost [RETRY-1].
// Level 0 leaves the delay to the broker: see sendBack in package broker for the other half.
//
// If the request fails, the member sends a copy instead. pause is how long the caller will wait before it tries again, should
// that fail too.
func (p *process) sendBack(m *cached, level int, pause int64, done func(sent bool)) {
	p.emitAbout(m, event.Event{Kind: event.SendingBack, Reason: event.ReasonSendBack, Level: level})
	request := protocol.SendBack{Group: p.member.Group, Position: m.Position, Level: level, MaxReconsumeTimes: p.maxReconsumeTimes(), Message: &m.Message}
	p.port.Call(p.routes.Master(m.Broker), request, sendBackTimeout, func(reply protocol.Reply) {
		if reply.Code == protocol.Success {
			done(true)
			return
		}
		p.emitAbout(m, event.Event{Kind: event.SendBackFailed, Reason: event.ReasonSendBack, Code: reply.Code})
		p.sendCopy(m, pause, done)
	})
}

// sendCopy sends a message to the group's retry topic as any producer would, so it can reach another broker when the message's
// own is down. The client then picks the delay itself, from the count of retries, and a level that the listener chose is lost
// [RETRY-8].
func (p *process) sendCopy(m *cached, pause int64, done func(sent bool)) {
	level := firstRetryLevel + min(m.reconsumeTimes, math.MaxInt16)
	p.emitAbout(m, event.Event{Kind: event.SendingBack, Reason: event.ReasonCopy, Level: level})
	duplicate := m.Message
	duplicate.Topic = message.RetryPrefix + p.member.Group
	duplicate.ReconsumeTimes = m.reconsumeTimes + 1
	// An orderly 4.9 client sends the count as it is, without adding one [ORDER-7].
	if p.V4 && p.member.Orderly() {
		duplicate.ReconsumeTimes--
	}
	duplicate.Properties = m.Properties.Without(message.Transactional).
		WithDefault(message.RetryTopic, m.Topic).WithDefault(message.OriginMessageID, m.ID()).WithInt(message.Delay, int64(level))
	request := &producer.Request{Mode: "sync", Send: protocol.Send{Queue: -1, Messages: []message.Message{duplicate}, MaxReconsumeTimes: p.maxReconsumeTimes()}}
	p.inner.Send(request, func(result *producer.Result) {
		if !result.Stored() {
			p.emitAbout(m, event.Event{Kind: event.SendBackFailed, Reason: event.ReasonCopy, Code: result.Failure.Code, Due: p.Now() + pause})
		}
		done(result.Stored())
	})
}
