package producer

import (
	"slices"
	"strconv"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
)

// choose picks the queue of the next attempt, and says why.
func (c *send) choose() (queue protocol.QueueID, why string, failure protocol.Reply) {
	queues, last := c.entry.Writable, &c.result.Queue
	switch {
	case len(queues) == 0:
		return queue, "", protocol.Reply{Code: protocol.NoRoute, Remark: "no route info of this topic"}
	case c.pinned() && c.result.Attempts > 0:
		return *last, event.ReasonSameBroker, failure
	case c.Queue >= 0:
		return c.named(queues)
	case c.ShardingKey != "":
		index := int(shardHash(c.ShardingKey)) % len(queues) // SEND-12: the remainder comes first
		return queues[max(index, -index)], event.ReasonSelector, failure
	}
	queue = c.rotate(c.entry, last.Broker)
	switch {
	case c.result.Attempts == 0:
		return queue, event.ReasonRoundRobin, failure
	case c.Mode == "async": // SEND-6: the request is reused, queue id and all
		queue.Queue = last.Queue
	}
	if queue.Broker == last.Broker {
		return queue, event.ReasonSameBroker, failure
	}
	return queue, event.ReasonNextBroker, failure
}

func (c *send) named(queues []protocol.QueueID) (queue protocol.QueueID, why string, failure protocol.Reply) {
	i := slices.IndexFunc(queues, func(q protocol.QueueID) bool { return c.Broker == "" || q.Broker == c.Broker })
	if i < 0 {
		return queue, "", protocol.Reply{Code: protocol.BrokerNotKnown, Remark: "the topic's route has no master of that broker"}
	}
	queue = queues[i]
	queue.Queue = c.Queue
	return queue, event.ReasonExplicit, failure
}

// shardHash hashes a plain decimal as a Java Integer, and other text as a String.
func shardHash(key string) int32 {
	if n, err := strconv.ParseInt(key, 10, 32); err == nil && strconv.FormatInt(n, 10) == key {
		return int32(n)
	}
	return filter.Hash(key)
}

// rotate advances the topic's counter to a queue that is acceptable, or else takes the next (SEND-7 to SEND-9).
func (s *Sender) rotate(entry *route.Entry, lastBroker string) protocol.QueueID {
	next := func() protocol.QueueID {
		entry.Turns++
		return entry.Writable[(entry.Turns-1)%len(entry.Writable)]
	}
	for _, mindBench := range [...]bool{s.settings.SendLatencyFaultEnable, false} {
		for range entry.Writable {
			if queue := next(); queue.Broker != lastBroker && (!mindBench || s.benched[queue.Broker] <= s.process.Now()) {
				return queue
			}
		}
	}
	return next()
}

// benchRule benches a broker for so long after a send that took at least so long. Both are in ms.
type benchRule struct{ latency, bench int64 }

var (
	benchRules   = []benchRule{{15000, 30000}, {5000, 10000}, {3000, 6000}, {1800, 5000}, {550, 2000}}       // SEND-9
	benchRulesV4 = []benchRule{{15000, 600000}, {3000, 180000}, {2000, 120000}, {1000, 60000}, {550, 30000}} // SEND-10
)

func (s *Sender) noteLatency(broker string, latency int64, failed bool) {
	if !s.settings.SendLatencyFaultEnable {
		return
	}
	rules, errorLatency := benchRules, int64(10000)
	if s.process.V4 {
		rules, errorLatency = benchRulesV4, 30000
	}
	if failed {
		latency = errorLatency
	}
	if i := slices.IndexFunc(rules, func(rule benchRule) bool { return latency >= rule.latency }); i >= 0 {
		s.benched[broker] = max(s.benched[broker], s.process.Now()+rules[i].bench)
		s.process.Emit(event.Event{Kind: event.Benched, Producer: s.port.Name(), Broker: broker, Due: s.benched[broker]})
	}
}
