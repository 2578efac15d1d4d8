package live

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/view"
)

// Failures is a group's failing messages.
type Failures struct {
	gateway *Gateway
	group   string
}

// Failures follows a group's failing messages.
func (g *Gateway) Failures(group string) Failures { return Failures{g, group} }

// NextRetry is the message time at which the first of those that wait at a delay level will be released.
func (f Failures) NextRetry() (due int64, waiting bool) {
	for _, r := range f.gateway.world.Broker.ParkedFor(message.RetryPrefix + f.group) {
		if !waiting || r.TagsCode < due {
			due, waiting = r.TagsCode, true
		}
	}
	return due, waiting
}

// Dead is the offset after the last of them in the dead-letter queue, or 0.
func (f Failures) Dead() int64 {
	if letters := f.gateway.Queue(message.DLQPrefix+f.group, 0); len(letters.Records) > 0 {
		return letters.Max()
	}
	return 0
}

// Open says whether the group has one to read, or has read one and is not known to have failed or succeeded.
func (f Failures) Open() bool {
	return f.openFrom(func(string, int) int64 { return 0 })
}

// Unpulled says whether a real member is connected, and has yet to pull one.
func (f Failures) Unpulled() bool {
	return f.gateway.connectedMember(f.group) != nil &&
		f.openFrom(func(topic string, queue int) int64 { return f.gateway.PullOffset(f.group, topic, queue) })
}

func (f Failures) openFrom(first func(topic string, queue int) int64) bool {
	g := f.gateway
	group := g.group(f.group)
	if group == nil {
		return false
	}
	topics := []string{message.RetryPrefix + f.group}
	for _, s := range group.Subscribe {
		topics = append(topics, s.Topic)
	}
	for _, topic := range topics {
		for id := range g.world.Broker.QueuesUsed(topic) {
			queue := g.Queue(topic, id)
			offset, _ := g.Offset(f.group, topic, id)
			if slices.ContainsFunc(queue.Records[min(max(offset, first(topic, id), queue.Min), queue.Max())-queue.Min:], f.isOpen) {
				return true
			}
		}
	}
	return false
}

func (f Failures) isOpen(r *Record) bool {
	state, _ := f.gateway.world.Tracker.Truth(r.Ordinal, f.group)
	return state == view.Waiting || state == view.Working || state == view.Retrying
}

// Simulated says whether the group has simulated members only, which do nothing unless message time moves.
func (f Failures) Simulated() bool {
	return f.gateway.hasSimulated(f.group) && f.gateway.connectedMember(f.group) == nil
}
