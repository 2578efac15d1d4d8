package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const hundredThousand = `
topics: [orders, other]
groups:
  - {name: billing, subscribe: orders}
  - {name: cache, subscribe: orders, messageModel: BROADCASTING, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET, members: [c1]}
script:
  - {op: send, topic: orders, key: "order-{n}", count: 100000, batch: 20, every: 50ms}
`

func TestAScriptedGroupThatStartsLateGetsEveryMessage(t *testing.T) {
	r := long(t, event.Refused, hundredThousand+`
  - {at: 6m, op: add, group: audit, subscribe: orders, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET}
`).until(15 * minute)
	same(t, "refusals", r.events.show("{reason}"), "")
	same(t, "done", r.tally("group", "audit", "done"), 100_000)
}

func TestWhatNeedsEvictedMessagesIsRefused(t *testing.T) {
	r := long(t, event.Refused, hundredThousand).until(6 * minute)
	for _, command := range []string{
		"{op: add, group: audit, subscribe: orders, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET}",
		"{op: add, group: audit, subscribe: orders}", // RocketMQ would start it at 0 too, as the queue's first record is in memory
		"{op: add, group: cache, member: c2}",
		"{op: reset-offset, group: billing, topic: orders, to: first}",
		"{op: reset-offset, group: billing, topic: orders, offset: 3}",
		"{op: reset-offset, group: billing, topic: orders, time: 1s}",
		"{op: find, topic: orders, key: order-1}",
	} {
		same(t, command, codeOf(r.try(command)), "evicted")
	}
	same(t, "Why? knows that it may have forgotten", r.Why("order-1").Evicted, true)
	for _, command := range []string{
		"{op: add, group: audit, subscribe: other}",
		"{op: add, group: billing, member: billing-2}",
		"{op: add, group: ticker, subscribe: orders, messageModel: BROADCASTING}",
		"{op: reset-offset, group: billing, topic: orders, time: 4m}",
		"{op: find, topic: orders, key: order-99999}",
	} {
		same(t, command, r.try(command), nil)
	}
	same(t, "halted", r.until(7*minute).Halted(), nil)

	// Its offsets were on its disk, so it begins again at the first offset.
	r.do("{op: disk-loss, node: c1}").do("{op: start, node: c1}").until(8 * minute)
	same(t, "refusals", r.events.show("{reason}"), "needs-evicted")
}
