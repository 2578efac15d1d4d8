package protocol

import (
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// Subscription is a parsed expression: SQL if that is set, otherwise Tags.
type Subscription struct {
	Topic      string
	Expression string
	Tags       filter.Tags
	SQL        *filter.SQL
	Version    int64
}

// Heartbeat announces a producer or a consumer.
type Heartbeat struct {
	ClientID      string
	ProducerGroup string
	ConsumerGroup string
	Broadcast     bool
	Subscriptions []Subscription
}

// Unregister is a consumer leaving its group.
type Unregister struct{ Group string }

// CheckClientConfig asks whether the broker can filter by SQL92.
type CheckClientConfig struct{}

// ListConsumers asks for a group's client ids. The result is a []string.
type ListConsumers struct{ Group string }

// ConsumersChanged is a broker telling a member to rebalance.
type ConsumersChanged struct{}

// Pull asks for records from an offset. The result is a *PullResult.
type Pull struct {
	Group string
	QueueID
	Offset, SubVersion int64
	MaxMessages        int
	// Commit is an offset to store on the way, if positive.
	Commit int64
	// Own, if set, filters in place of the group's subscription. Pull consumers bring one.
	Own *Subscription
	// HoldFor is how long an empty pull may wait, in ms: 0 for as long as a push consumer's, negative for not at all.
	HoldFor int64
	// Assignment is the simulator's own label: the consumer's number for the spell in which it holds the queue.
	// It means nothing to a broker. The consumer knows its pull by it when network.Abandoned asks.
	Assignment int64
}

// PullResult comes with the codes Success, PullNotFound, PullRetryImmediately and PullOffsetMoved. Next is the offset to pull
// next, and Max is the queue's end.
type PullResult struct {
	Records   []*message.Record
	Next, Max int64
	// TrySlave advises the client to send its next pull to the slave. A master does so for a reader that is far behind, whose
	// messages must come from disk [HA-7].
	TrySlave bool
	// Reset labels a PullOffsetMoved that comes from an operator's reset, and not from an offset outside the queue.
	Reset bool
}

// QueryOffset asks for a group's offset. The result is a StoredOffset.
type QueryOffset struct {
	Group string
	QueueID
}

// StoredOffset is where a group stands on a queue.
type StoredOffset struct {
	Offset int64
	// Young is the simulator's own label for an offset that was never stored. A broker answers 0 for a group that has no
	// offset, as long as the queue's first message is still in memory [CONS-8]. A real client cannot tell that from a stored 0.
	Young bool
}

// UpdateOffset reports a group's offset.
type UpdateOffset struct {
	Group string
	QueueID
	Offset int64
}

// SearchOffset asks for the first offset stored at or after a time, or the queue's end. The result is an int64.
type SearchOffset struct {
	QueueID
	Time int64
}

// SendBack asks for a retry of a message that the listener failed. It names the record by its position in the commit log,
// because the broker copies its own record and takes no body from the client [RETRY-1].
type SendBack struct {
	Group             string
	Position          int64
	Level             int
	MaxReconsumeTimes int
	// Message is the simulator's own label, for telling what a lost packet bore.
	Message *message.Message
}

// Lock takes or renews leases. The result is the []QueueID granted.
type Lock struct {
	Group, ClientID string
	Queues          []QueueID
}

// Unlock gives leases up.
type Unlock Lock

// Kind implements Request.
func (Heartbeat) Kind() string { return "heartbeat" }

// Kind implements Request.
func (Unregister) Kind() string { return "unregister" }

// Kind implements Request.
func (CheckClientConfig) Kind() string { return "check-config" }

// Kind implements Request.
func (ListConsumers) Kind() string { return "list-consumers" }

// Kind implements Request.
func (ConsumersChanged) Kind() string { return "notify" }

// Kind implements Request.
func (*Pull) Kind() string { return "pull" }

// Kind implements Request.
func (QueryOffset) Kind() string { return "query-offset" }

// Kind implements Request.
func (UpdateOffset) Kind() string { return "offset" }

// Kind implements Request.
func (SearchOffset) Kind() string { return "search-offset" }

// Kind implements Request.
func (SendBack) Kind() string { return "send-back" }

// Kind implements Request.
func (Lock) Kind() string { return "lock" }

// Kind implements Request.
func (Unlock) Kind() string { return "unlock" }

// Carries implements Carrier.
func (r SendBack) Carries() *message.Message { return r.Message }

// Carries implements Carrier.
func (r *PullResult) Carries() *message.Message {
	if len(r.Records) == 0 {
		return nil
	}
	return &r.Records[0].Message
}
