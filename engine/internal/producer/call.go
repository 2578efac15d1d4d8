package producer

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
)

// turn is a call that waits for the thread.
type turn struct {
	calls   func(i int) scenario.Call
	i, size int
}

// call is one that the application has made. It is used again once nothing refers to its messages.
type call struct {
	Request
	process *process
	began   int64
	release func()        // nil if the thread does not wait
	ended   func(*Result) // end, bound once
}

// Enqueue gives the thread the i-th of some calls to make, of up to size messages. It is composed only when its turn comes.
// A stopped producer makes none, and one without messages is passed over.
func (p *Producer) Enqueue(calls func(i int) scenario.Call, i, size int) {
	proc := p.process
	if proc == nil {
		p.Unmade(size)
		return
	}
	proc.turns.Push(turn{calls, i, size})
	proc.thread.Submit(proc.takeTurn)
}

func (p *process) nextCall(release func()) {
	turn := p.turns.Pop()
	wanted := turn.calls(turn.i)
	if short := turn.size - len(wanted.Messages); short > 0 {
		if p.producer.Unmade(short); short == turn.size {
			release()
			return
		}
	}
	c := p.spare.Take()
	if c.ended == nil {
		c.process, c.ended = p, c.end
	}
	p.compose(&c.Request, &wanted)
	for i := range c.Messages {
		p.producer.Made(&c.Messages[i], len(wanted.Messages[i].Body))
	}
	c.began, c.release = p.Now(), release
	switch refusal := validate(&wanted, c.Messages); {
	case refusal.Remark != "":
		p.report(&c.Request, &Result{Status: statusError, Failure: refusal}, c.began)
		release()
	case wanted.Transaction != nil:
		p.transact(&c.Request, wanted.Transaction, func(result *Result) {
			p.report(&c.Request, result, c.began)
			release()
		})
	case c.Mode == "async":
		p.unanswered++
		c.release = nil
		p.sender.Send(&c.Request, c.ended)
		release()
	default:
		p.sender.Send(&c.Request, c.ended)
	}
}

func (c *call) end(result *Result) {
	p, release := c.process, c.release
	p.report(&c.Request, result, c.began)
	if p.saveIfFailed(&c.Request, result); result.settled() {
		p.spare.Give(c)
	}
	if release == nil {
		p.unanswered--
	} else {
		release()
	}
}

// report records the end of a call. A SendResult has the real queue id, but the stored record's offset (DELAY-2).
func (p *process) report(request *Request, result *Result, began int64) {
	cause := p.Cause()
	for i := range request.Messages {
		m, e := &request.Messages[i], p.Draft()
		m.Begin(e, event.Sent)
		e.Cause, e.Producer, e.Topic, e.Broker = cause, p.producer.Name, m.Topic, result.Queue.Broker
		e.Status, e.Attempts, e.Cost, e.Queue = result.Status, result.Attempts, p.Now()-began, result.Queue.Queue
		if result.Stored() {
			r := result.Records[i]
			e.Broker, e.Offset, e.OffsetMsgID = r.Broker, r.Offset, r.OffsetMsgID
		} else if failure := result.Failure; result.Status == statusError {
			e.Code, e.Detail, e.Reason = failure.Code, failure.Remark, failure.Failure()
			if result.Attempts == 0 && failure.Code < protocol.CannotConnect {
				e.Reason = "invalid"
			}
		}
		p.FollowDraft()
	}
}
