package engine_test

import (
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
