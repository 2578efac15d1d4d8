// Package producer is the classic Java producer, and the application code around it.
package producer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Sender makes the attempts of a send within its time budget. A consumer has one too, for RETRY-8.
type Sender struct {
	process  *sim.Process
	port     *network.Port
	routes   *route.Table
	settings *scenario.ProducerSettings
	inner    bool             // a consumer's, which tells its own story
	benched  map[string]int64 // by broker, until when
}

// Request is a send and how to pick its queue.
type Request struct {
	protocol.Send // its Queue is -1 unless one is named
	Mode          string
	Broker        string
	ShardingKey   string
}

// Result is how a send ended.
type Result struct {
	Status   string
	Attempts int
	Queue    protocol.QueueID
	Records  []*message.Record // nil without a SendResult
	Failure  protocol.Reply
}

// Stored says whether a SendResult came back.
func (r *Result) Stored() bool { return r.Records != nil }

// NewInnerSender returns a sender with default settings that makes no events.
func NewInnerSender(process *sim.Process, port *network.Port, routes *route.Table) *Sender {
	settings := scenario.DefaultProducer()
	s := newSender(process, port, routes, &settings)
	s.inner = true
	return s
}

func newSender(process *sim.Process, port *network.Port, routes *route.Table, settings *scenario.ProducerSettings) *Sender {
	return &Sender{process: process, port: port, routes: routes, settings: settings, benched: map[string]int64{}}
}

// send is one call in progress.
type send struct {
	*Sender
	*Request
	entry       *route.Entry
	began, left int64 // the call, and its present attempt
	result      Result
	done        func(*Result)
}

// Send finds a route and makes the attempts.
func (s *Sender) Send(request *Request, done func(*Result)) {
	c := &send{Sender: s, Request: request, began: s.process.Now(), done: done, result: Result{Status: event.StatusError}}
	c.entry = s.routes.Of(request.Messages[0].Topic)
	if len(c.entry.Writable) > 0 {
		c.attempt()
		return
	}
	s.routes.Fetch(c.entry, func() {
		if c.entry.Route != nil { // a topic that exists but cannot be written to is not created again
			c.attempt()
		} else {
			s.routes.Borrow(c.entry, c.attempt)
		}
	})
}

func (c *send) end() { c.done(&c.result) }

// pinned says that the caller chose the queue, so that there is no failover (SEND-11).
func (c *send) pinned() bool { return c.Queue >= 0 || c.ShardingKey != "" }

func (c *send) maxAttempts() int {
	switch {
	case c.Mode == "async":
		return 1 + c.settings.RetryTimesWhenSendAsyncFailed
	case c.Mode == "oneway" || c.pinned():
		return 1
	}
	return 1 + c.settings.RetryTimesWhenSendFailed // SEND-1
}

func (c *send) budgetLeft() int64 {
	return c.settings.SendMsgTimeout.Milliseconds() - (c.process.Now() - c.began)
}

func (c *send) attempt() {
	queue, why, failure := c.choose()
	if failure.Code == protocol.Success && c.budgetLeft() < 0 {
		failure = protocol.Reply{Code: protocol.TimedOut, Remark: "sendMsgTimeout was used up"}
	}
	if failure.Code != protocol.Success {
		c.result.Failure = failure
		c.end()
		return
	}
	c.result.Attempts++
	c.result.Queue = queue
	c.tell(event.Sending, func(e *event.Event) {
		e.Topic, e.Queue, e.Reason, e.Detail = queue.Topic, queue.Queue, why, c.style()
	})
	request := new(c.Request.Send) // a copy, since an earlier attempt may still be on its way to another queue
	request.Queue = queue.Queue
	if c.Mode == "oneway" {
		c.port.Oneway(c.routes.Master(queue.Broker), request, nil)
		c.result.Status = event.StatusOneway
		c.end()
		return
	}
	c.left = c.process.Now()
	c.port.Call(c.routes.Master(queue.Broker), request, c.timeout(), c.replied)
}

// timeout is all that is left of the budget (SEND-2), unless each attempt but the last is capped (SEND-3).
func (c *send) timeout() int64 {
	most := c.settings.SendMsgMaxTimeoutPerRequest.Milliseconds()
	if most > 0 && !c.process.V4 && c.Mode == "sync" && c.result.Attempts < c.maxAttempts() {
		return min(most, c.budgetLeft())
	}
	return c.budgetLeft()
}

func (c *send) replied(reply protocol.Reply) {
	stored, isResult := reply.Body.(*protocol.SendResult)
	reason := reply.Failure()
	if isResult { // a later failure does not take it back (SEND-5)
		c.result.Status, c.result.Records, reason = reply.SendStatus(), stored.Records, event.ReasonNotStoreOK
	} else {
		c.result.Failure = reply
	}
	if !c.pinned() {
		c.noteLatency(c.result.Queue.Broker, c.process.Now()-c.left, !isResult)
	}
	if c.result.Attempts >= c.maxAttempts() || !c.retries(reply, isResult) {
		c.end()
		return
	}
	c.tell(event.AttemptFailed, func(e *event.Event) { e.Code, e.Reason = reply.Code, reason })
	if c.budgetLeft() <= 0 && c.Mode == "async" { // 4.9 tries without looking, and fails at once
		c.result.Attempts++
		c.end()
		return
	}
	c.attempt()
}

// retries says whether a reply earns another attempt (SEND-4, SEND-6, STATUS-6).
func (c *send) retries(reply protocol.Reply, isResult bool) bool {
	transport := reply.Code == protocol.CannotConnect || reply.Code == protocol.TimedOut
	switch {
	case c.Mode == "async":
		return transport && (c.budgetLeft() > 0 || c.process.V4)
	case c.budgetLeft() < 0:
		return false
	case isResult:
		return reply.Code != protocol.Success && c.settings.RetryAnotherBrokerWhenNotStoreOK
	case reply.Code == protocol.SystemBusy:
		return !c.process.V4
	}
	retryable := []int{protocol.SystemError, protocol.ServiceNotAvailable, protocol.NoPermission, protocol.TopicNotExist}
	return transport || slices.Contains(retryable, reply.Code)
}

func (c *send) style() string {
	switch {
	case c.Batch:
		return "batch"
	case c.Messages[0].Properties.Value(message.Transactional) != "":
		return "transaction"
	}
	return c.Mode
}

// tell records an event of the present attempt for each message.
func (c *send) tell(kind event.Kind, fill func(*event.Event)) {
	cause := c.process.Cause()
	for i := 0; i < len(c.Messages) && !c.inner; i++ {
		e := c.Messages[i].Event(kind)
		e.Cause, e.Producer, e.Broker, e.Attempts = cause, c.port.Name(), c.result.Queue.Broker, c.result.Attempts
		fill(&e)
		c.process.Follow(e)
	}
}
