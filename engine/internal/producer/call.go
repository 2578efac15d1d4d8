package producer

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Enqueue gives the thread the i-th of some calls to make, of up to size messages. It is composed only when its turn comes.
// A stopped producer makes none, and one without messages is passed over.
func (p *Producer) Enqueue(calls func(i int) scenario.Call, i, size int) {
	proc := p.process
	if proc == nil {
		p.Unmade(size)
		return
	}
	proc.enqueued += size
	proc.thread.Submit(func(release func()) {
		proc.enqueued -= size
		wanted := calls(i)
		p.Unmade(size - len(wanted.Messages))
		if len(wanted.Messages) == 0 {
			release()
		} else {
			proc.call(&wanted, release)
		}
	})
}

// call is the application calling the producer. It holds the thread until it calls release.
func (p *process) call(wanted *scenario.Call, release func()) {
	request, began := p.compose(wanted), p.Now()
	ended := func(result *Result) {
		p.report(request, result, began)
		p.saveIfFailed(request, result)
	}
	refusal := validate(wanted, request.Messages)
	switch {
	case refusal.Remark != "":
		p.report(request, &Result{Status: event.StatusError, Failure: refusal}, began)
		release()
	case wanted.Transaction != nil:
		p.transact(request, wanted.Transaction, func(result *Result) {
			p.report(request, result, began)
			release()
		})
	case request.Mode == "async":
		p.unanswered++
		p.sender.Send(request, func(result *Result) {
			ended(result)
			p.unanswered--
		})
		release()
	default:
		p.sender.Send(request, func(result *Result) {
			ended(result)
			release()
		})
	}
}

// report records the end of a call. A SendResult has the real queue id, but the stored record's offset (DELAY-2).
func (p *process) report(request *Request, result *Result, began int64) {
	cause := p.Cause()
	for i := range request.Messages {
		m := &request.Messages[i]
		e := m.Event(event.Sent)
		e.Cause, e.Producer, e.Topic, e.Broker = cause, p.producer.Name, m.Topic, result.Queue.Broker
		e.Status, e.Attempts, e.Cost, e.Queue = result.Status, result.Attempts, p.Now()-began, result.Queue.Queue
		if result.Stored() {
			r := result.Records[i]
			e.Broker, e.Offset, e.OffsetMsgID = r.Broker, r.Offset, r.OffsetMsgID
		} else if failure := result.Failure; result.Status == event.StatusError {
			e.Code, e.Detail, e.Reason = failure.Code, failure.Remark, failure.Failure()
			if result.Attempts == 0 && failure.Code < protocol.CannotConnect {
				e.Reason = event.ReasonInvalid
			}
		}
		p.Follow(e)
	}
}
