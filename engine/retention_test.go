package engine_test

import (
	"fmt"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
)

// long starts a run that keeps only its events of one kind.
func long(t *testing.T, kind event.Kind, source string) *run {
	t.Parallel()
	r := start(t, source)
	r.Observe(func(e event.Event) {
		if e.Kind == kind {
			r.events = append(r.events, e)
		}
	})
	return r
}

func TestALongRunDropsOnlyConsumedMessagesAndKeepsExactTallies(t *testing.T) {
	r := long(t, event.Expired, `
brokers: [{name: broker-a, slave: true}]
topics: [{name: orders, queues: 2}, {name: unread, queues: 1}]
groups:
  - {name: billing, subscribe: orders, maxReconsumeTimes: 1, handler: {rules: [{when: "TAGS = 'bad'", then: fail}]}}
  - {name: late, subscribe: unread, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET, members: [{name: late-1, stopped: true}]}
script:
  - {op: send, topic: unread, count: 3}
  - {op: send, topic: orders, tag: bad, count: 2}
  - {op: send, topic: orders, key: "order-{n}", count: 260000, batch: 20, every: 50ms}
  - {at: 12m, op: kill, node: broker-a}
  - {at: 12m, op: start, node: broker-a}
  - {at: 13m, op: start, node: late-1}
`).until(15 * 60_000)
	same(t, "done", r.tally("group", "billing", "done"), 260_000)
	same(t, "duplicates", r.tally("group", "billing", "duplicates"), 0)
	same(t, "done late", r.tally("group", "late", "done"), 3)
	var dropped int64
	for _, e := range r.events {
		if e.Topic == "orders" {
			dropped += e.Count
		}
	}
	if kept := 260_002 - dropped; kept < limit.Retained*9/10 || kept > limit.Retained*3/2 {
		t.Errorf("%d messages are kept", kept)
	}
	r.do("{op: resend, group: billing}").until(20 * 60_000)
	same(t, "dead letters, each dead twice", r.tally("group", "billing", "dead"), 4)
}

func TestEndlessRetriesDropOnlyTheirSpentCopies(t *testing.T) {
	const messages, retries = 200, 400
	r := long(t, event.Expired, fmt.Sprintf(`
brokers: [{name: broker-a, messageDelayLevel: 1s}]
topics: [orders]
groups: [{name: billing, subscribe: orders, maxReconsumeTimes: %d, handler: {rules: [{then: fail}]}}]
script: [{op: send, count: %d}]
`, retries, messages)).until(10 * 60_000)
	same(t, "deliveries", r.tally("group", "billing", "deliveries"), messages*(retries+1))
	same(t, "dead", r.tally("group", "billing", "dead"), messages)
	kept := int64(messages * retries)
	for _, e := range r.events {
		same(t, "the topic that lost records", e.Topic, "%RETRY%billing")
		kept -= e.Count
	}
	if kept == 0 || 2*kept > limit.Copies { // each has a copy in a delay lane too
		t.Errorf("%d retries are kept", kept)
	}
}

func TestEveryRetryOfAMessageThatManyGroupsFailShowsAsFailed(t *testing.T) {
	source := "topics: [orders]\nscript: [{op: send}]\ngroups:"
	for g := range limit.Groups {
		source += fmt.Sprintf("\n- {name: g%d, subscribe: orders, handler: {rules: [{then: fail}]}}", g)
	}
	shown := map[string]int{}
	for _, topic := range start(t, source).until(5 * 3_600_000).View().Brokers[0].Topics {
		for _, queue := range topic.Queues {
			for _, cell := range queue.Cells {
				shown[fmt.Sprint(topic.Kind, " ", cell.State, " ", cell.Superseded)]++
			}
		}
	}
	same(t, "cells", fmt.Sprint(shown), fmt.Sprint(map[string]int{
		"ordinary dead true": 1, "retry retrying true": limit.Groups * limit.ViewCells, "dead-letter dead false": limit.Groups,
	}))
}

func TestSteadyTrafficThatNobodyReadsStopsAtTheLimit(t *testing.T) {
	r := long(t, event.Refused, `
topics: [orders]
script: [{op: send, count: 300000, batch: 1000, every: 1s}]
`).until(400_000)
	same(t, "refusals", r.events.show("{reason}"), "too-many-messages")
	same(t, "refused at", r.events[0].T, 250_000)
	same(t, "stored", r.tally("topic", "orders", "stored"), limit.Messages)
	same(t, "one more is refused", r.try("{op: send}") != nil, true)
}

func TestCallsThatWereNeverMadeTakeNoRoom(t *testing.T) {
	for name, script := range map[string][]string{
		"waiting when the producer died": {"0s send count: 249000, batch: 1000", "1ms kill node: shop", "1s start node: shop"},
		"due while it was down":          {"0s send count: 249000, batch: 1000, every: 1ms", "0s kill node: shop", "1s start node: shop"},
		"due after it was removed":       {"0s send count: 249000, batch: 1000, every: 1ms", "0s remove node: shop", "1s add producer: kiosk"},
	} {
		r := setup{}.start(t, script...).until(2000)
		same(t, name, r.try("{op: send, count: 200000, batch: 1000}"), nil)
	}
}

func TestEndlessTopicNamesFillNeitherBrokerNorProducer(t *testing.T) {
	for _, topic := range []string{"t-{n}", "%RETRY%g-{n}"} {
		v := setup{}.play(t, "20s", `0s send count: 600, topic: "`+topic+`"`).View()
		same(t, topic+": topics", len(v.Brokers[0].Topics), limit.BrokerTopics)
		same(t, topic+": routes", len(v.Producers[0].Routes), limit.Routes)
	}
}
