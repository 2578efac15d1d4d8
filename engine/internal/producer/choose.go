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
		// One key always gives one queue, which keeps its messages in order, but only while the number of queues stays the same.
		// A hash can be negative, and the client drops the sign after it has taken the remainder [SEND-12].
		index := int(shardHash(c.ShardingKey)) % len(queues)
		return queues[max(index, -index)], event.ReasonSelector, failure
	}
	queue = c.rotate(c.entry, last.Broker)
	switch {
	case c.result.Attempts == 0:
		return queue, event.ReasonRoundRobin, failure
	case c.Mode == "async":
		// An async retry goes to another broker but reuses the request, so the queue id stays as it was [SEND-6].
		queue.Queue = last.Queue
	}
	if queue.Broker == last.Broker {
		return queue, event.ReasonSameBroker, failure
	}
	return queue, event.ReasonNextBroker, failure
}

// named is the queue that the caller gave by its number, on the broker that it gave or else on the first.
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

// rotate takes the topic's queues in turn, which spreads messages evenly [SEND-7]. A retry passes over the queues of the broker
// that has just failed. Only the previous attempt is remembered, so two brokers are tried as A, B, A, and the next message may
// go straight to the dead one [SEND-8].
//
// With sendLatencyFaultEnable, a first round passes over the benched brokers too [SEND-9]. If no queue is acceptable, the next
// one is taken anyway.
func (s *Sender) rotate(entry *route.Entry, lastBroker string) protocol.QueueID {
	next := func() protocol.QueueID {
		entry.Turns++
		return entry.Writable[(entry.Turns-1)%len(entry.Writable)]
	}
	for _, mindBench := range [...]bool{s.settings.SendLatencyFaultEnable, false} {
		for range entry.Writable {
			queue := next()
			if queue.Broker != lastBroker && (!mindBench || s.benched[queue.Broker] <= s.process.Now()) {
				return queue
			}
		}
	}
	return next()
}

// benchRule has the producer avoid ("bench") a broker for a time, after a send to it took at least latency. Both are in ms.
type benchRule struct{ latency, bench int64 }

var (
	// The slower the send, the longer the broker is avoided: from 2 s after 550 ms, up to 30 s [SEND-9].
	benchRules = []benchRule{{15000, 30000}, {5000, 10000}, {3000, 6000}, {1800, 5000}, {550, 2000}}
	// A 4.9 client avoids it far longer: from 30 s, up to 10 minutes [SEND-10].
	benchRulesV4 = []benchRule{{15000, 600000}, {3000, 180000}, {2000, 120000}, {1000, 60000}, {550, 30000}}
)

// noteLatency benches a broker that was slow, if sendLatencyFaultEnable is on. That is the only way in which one send learns
// from another. A failure counts as a very slow send [SEND-9].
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
