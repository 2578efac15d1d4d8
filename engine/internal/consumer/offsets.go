package consumer

import (
	"math"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// CONS-6, CONS-7.
const (
	reportInterval   = 5 * sim.Second
	firstReportAfter = 10 * sim.Second
	defaultLookBack  = 30 * sim.Minute
)

// advance moves the member's own offset, which only rises (CONS-4).
func (p *process) advance(q *processQueue, offset int64) {
	if offset > q.offset && !q.dropped {
		q.offset = offset
		p.scheduleReport(q)
	}
}

func (p *process) scheduleReport(q *processQueue) {
	if q.offset < 0 || q.dropped {
		return
	}
	if q.unreported = true; p.report.Pending() {
		return
	}
	p.report = p.At(max(p.firstReport, p.NextTick(reportInterval)), func() {
		for _, q := range p.queues {
			if q.unreported {
				p.reportOffset(q)
			}
		}
	})
}

// ReportAgain has the member's next report cover a topic that was just deleted or created. A real client reports
// every offset every 5 s, changed or not; the model leaves out the reports that change nothing, so it must be told.
func (m *Push) ReportAgain(topic string) {
	if m.process == nil || m.Broadcasts() {
		return
	}
	for _, q := range m.process.queues {
		if q.Topic == topic {
			m.process.scheduleReport(q)
		}
	}
}

// reportOffset sends an offset oneway or, in broadcast, writes it to the member's file.
func (p *process) reportOffset(q *processQueue) {
	if q.unreported = false; q.offset < 0 {
		return
	}
	if m := p.member; m.Broadcasts() {
		if m.file[q.QueueID] != q.offset {
			e := q.event(event.Committed)
			e.Offset, e.Reason = q.offset, event.ReasonLocal
			p.emit(e)
		}
		m.file[q.QueueID] = q.offset
		return
	}
	report := protocol.UpdateOffset{Group: p.member.Group, QueueID: q.QueueID, Offset: q.offset}
	p.port.Oneway(p.routes.Node(q.QueueID, false), report, func() { p.scheduleReport(q) })
}

// findStart works out where to begin a queue, and why. An empty reason means that it could not (CONS-7, CONS-8).
func (p *process) findStart(id protocol.QueueID, done func(offset int64, reason string)) {
	if p.member.Broadcasts() {
		if offset, found := p.member.file[id]; found {
			done(offset, event.ReasonStored)
		} else {
			p.startAfresh(id, done)
		}
		return
	}
	p.port.Call(p.routes.Node(id, false), protocol.QueryOffset{Group: p.member.Group, QueueID: id}, route.RequestTimeout, func(reply protocol.Reply) {
		switch stored, found := reply.Body.(protocol.StoredOffset); {
		case found && stored.Young:
			done(0, event.ReasonYoungQueue)
		case found:
			done(stored.Offset, event.ReasonStored)
		case reply.Code == protocol.QueryNotFound:
			p.startAfresh(id, done)
		default:
			done(0, "")
		}
	})
}

func (p *process) startAfresh(id protocol.QueueID, done func(offset int64, reason string)) {
	time, reason := int64(math.MaxInt64), event.ReasonLast
	switch where, retry := p.settings.ConsumeFromWhere, message.IsRetry(id.Topic); {
	case where == "CONSUME_FROM_FIRST_OFFSET" || where == "CONSUME_FROM_LAST_OFFSET" && retry:
		done(0, event.ReasonFirst)
		return
	case where == "CONSUME_FROM_TIMESTAMP" && !retry:
		if time, reason = p.settings.ConsumeTimestamp.Milliseconds(), event.ReasonTimestamp; time < 0 {
			time = p.Started - defaultLookBack
		}
	}
	p.port.Call(p.routes.Node(id, false), protocol.SearchOffset{QueueID: id, Time: time}, route.RequestTimeout, func(reply protocol.Reply) {
		if offset, found := reply.Body.(int64); found {
			done(offset, reason)
		} else {
			done(0, "")
		}
	})
}
