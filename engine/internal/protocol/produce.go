package protocol

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// Send stores one message or a batch in one queue. The result is a *SendResult.
type Send struct {
	ProducerGroup string
	Queue         int
	Messages      []message.Message
	Batch         bool
	// MaxReconsumeTimes comes with a consumer's copy for its retry topic, so that the broker can dead-letter one that has been
	// retried too often [RETRY-8].
	MaxReconsumeTimes int
	// ResendFor is the simulator's own label: the group whose dead letter this is.
	ResendFor string
}

// GroupRetries is a group's retryMaxTimes on the broker. It counts only for a send that names no limit, since a client's own
// limit overrides it [RETRY-4].
const GroupRetries = 16

// SendResult describes the stored records. It also comes with FlushDiskTimeout, SlaveNotAvailable and FlushSlaveTimeout, since
// each of those means that the records are in the master's log.
type SendResult struct{ Records []*message.Record }

// SendStatus names the code of a reply that has a SendResult.
func (r Reply) SendStatus() string {
	switch r.Code {
	case FlushDiskTimeout:
		return event.StatusFlushDiskTimeout
	case SlaveNotAvailable:
		return event.StatusSlaveNotAvailable
	case FlushSlaveTimeout:
		return event.StatusFlushSlaveTimeout
	}
	return event.StatusSendOK
}

// EndTransaction gives the verdict on a half message: commit, rollback or unknown.
type EndTransaction struct {
	Half      *message.Record
	Verdict   string
	FromCheck bool
}

// CheckTransaction is a broker asking a producer for a verdict.
type CheckTransaction struct{ Half *message.Record }

// Kind implements Request. A consumer's copy is its second way of sending a message back.
func (r *Send) Kind() string {
	if r.ResendFor == "" && message.IsRetry(r.Messages[0].Topic) {
		return "send-back"
	}
	return "send"
}

// Kind implements Request.
func (EndTransaction) Kind() string { return "end-transaction" }

// Kind implements Request.
func (CheckTransaction) Kind() string { return "check" }

// Carries implements Carrier.
func (r *Send) Carries() *message.Message { return &r.Messages[0] }

// Carries implements Carrier.
func (r EndTransaction) Carries() *message.Message { return &r.Half.Message }

// Carries implements Carrier.
func (r CheckTransaction) Carries() *message.Message { return &r.Half.Message }
