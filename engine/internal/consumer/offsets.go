package consumer

import (
	"math"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

const (
	// The member reports its offsets every 5 s, beginning 10 s after its start [CONS-6].
	reportInterval   = 5 * sim.Second
	firstReportAfter = 10 * sim.Second
	// defaultLookBack is how long before its start CONSUME_FROM_TIMESTAMP begins, if no time is set [CONS-7].
	defaultLookBack = 30 * sim.Minute
)

// advance moves the member's own offset, which only ever rises [CONS-4]. It moves in memory, and the broker hears of it later.
func (p *process) advance(q *processQueue, offset int64) {
	if offset > q.offset && !q.dropped {
		q.offset = offset
		p.scheduleReport(q)
	}
}

// scheduleReport has the next periodic report cover a queue. Offsets go to the broker on a timer and with each pull, and not
// after each message [CONS-6]. So a member that is killed has always done a little more than the broker knows, and the next
// owner repeats it [REBAL-10].
func (p *process) scheduleReport(q *processQueue) {
	if q.offset < 0 || q.dropped {
		return
	}
	q.unreported = true
	if p.report.Pending() {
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

// ReportAgain has the member's next report cover a topic that was just deleted or created (CONS-11). A real client reports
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

// reportOffset tells the broker an offset. The request is oneway, because the next report makes up for one that is lost
// [CONS-6]. A broadcast member writes to its own file instead [BCAST-2].
func (p *process) reportOffset(q *processQueue) {
	q.unreported = false
	if q.offset < 0 {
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

// findStart works out where to begin a queue, and why. An empty reason means that it could not find out.
//
// A saved offset always wins, so consumeFromWhere matters only to a group that has none [CONS-7]. Even then the broker answers
// 0, as if it were saved, while the queue's first message is still in memory. A new group therefore reads a young queue from
// its beginning, whatever the setting says [CONS-8]. A broadcast member asks its own file, and so escapes that [BCAST-2].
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
		stored, found := reply.Body.(protocol.StoredOffset)
		switch {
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

// startAfresh follows consumeFromWhere: the end of the queue, its beginning, or the first message after a time. The retry topic
// is an exception. It is read from 0 even under CONSUME_FROM_LAST_OFFSET, since all that it holds is this group's unfinished
// work, but from its end under CONSUME_FROM_TIMESTAMP [CONS-7].
func (p *process) startAfresh(id protocol.QueueID, done func(offset int64, reason string)) {
	time, reason := int64(math.MaxInt64), event.ReasonLast
	where, retry := p.settings.ConsumeFromWhere, message.IsRetry(id.Topic)
	switch {
	case where == "CONSUME_FROM_FIRST_OFFSET" || where == "CONSUME_FROM_LAST_OFFSET" && retry:
		done(0, event.ReasonFirst)
		return
	case where == "CONSUME_FROM_TIMESTAMP" && !retry:
		time, reason = p.settings.ConsumeTimestamp.Milliseconds(), event.ReasonTimestamp
		if time < 0 {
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
