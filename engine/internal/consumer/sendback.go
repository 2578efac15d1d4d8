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
	sendBackTimeout = 5 * sim.Second // RETRY-1
	firstRetryLevel = 3
)

// maxReconsumeTimes gives -1 its two meanings (RETRY-4, ORDER-5).
func (p *process) maxReconsumeTimes() int {
	switch {
	case p.settings.MaxReconsumeTimes >= 0:
		return p.settings.MaxReconsumeTimes
	case p.member.Orderly():
		return math.MaxInt32
	}
	return 16
}

// sendBack asks the master that a message came from for a retry and, failing that, sends a copy (RETRY-1, RETRY-8).
// pause is how long the caller will wait before it tries again, should both fail.
func (p *process) sendBack(m *cached, level int, pause int64, done func(sent bool)) {
	p.emitAbout(m, event.SendingBack, func(e *event.Event) { e.Reason, e.Level = event.ReasonSendBack, level })
	request := protocol.SendBack{Group: p.member.Group, Position: m.Position, Level: level, MaxReconsumeTimes: p.maxReconsumeTimes(), Message: &m.Message}
	p.port.Call(p.routes.Master(m.Broker), request, sendBackTimeout, func(reply protocol.Reply) {
		if reply.Code == protocol.Success {
			done(true)
			return
		}
		p.emitAbout(m, event.SendBackFailed, func(e *event.Event) { e.Reason, e.Code = event.ReasonSendBack, reply.Code })
		p.sendCopy(m, pause, done)
	})
}

// sendCopy sends a message to the retry topic like any producer. A level that the listener chose is lost.
func (p *process) sendCopy(m *cached, pause int64, done func(sent bool)) {
	level := firstRetryLevel + min(m.reconsumeTimes, math.MaxInt16)
	p.emitAbout(m, event.SendingBack, func(e *event.Event) { e.Reason, e.Level = event.ReasonCopy, level })
	duplicate := m.Message
	duplicate.Topic, duplicate.ReconsumeTimes = message.RetryPrefix+p.member.Group, m.reconsumeTimes+1
	if p.V4 && p.member.Orderly() { // ORDER-7
		duplicate.ReconsumeTimes--
	}
	duplicate.Properties = m.Properties.Without(message.Transactional).
		WithDefault(message.RetryTopic, m.Topic).WithDefault(message.OriginMessageID, m.ID()).WithInt(message.Delay, int64(level))
	request := &producer.Request{Mode: "sync", Send: protocol.Send{Queue: -1, Messages: []message.Message{duplicate}, MaxReconsumeTimes: p.maxReconsumeTimes()}}
	p.inner.Send(request, func(result *producer.Result) {
		if !result.Stored() {
			p.emitAbout(m, event.SendBackFailed, func(e *event.Event) { e.Reason, e.Code, e.Due = event.ReasonCopy, result.Failure.Code, p.Now()+pause })
		}
		done(result.Stored())
	})
}
