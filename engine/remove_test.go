package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const twoOfEach = `
brokers: [broker-a, broker-b]
topics: [{name: orders, queues: 1}]
producers: [shop, kiosk]
groups: [{name: billing, subscribe: {orders: "*"}, members: [c1, c2]}]
`

func TestRemove_MemberHandsItsQueuesOver(t *testing.T) {
	r := start(t, twoOfEach).do(`{op: remove, node: c1}`).do(`{op: send, count: 2}`).until(5000)
	same(t, "handled by", r.of(event.Handled).show("{member}"), "c2 c2")
	same(t, "members", len(r.View().Groups[0].Members), 1)
}

func TestRemove_BrokerLeavesTheRoute(t *testing.T) {
	r := start(t, twoOfEach).do(`{op: remove, node: broker-a}`).until(31_000).do(`{op: send, count: 2}`).until(90_000)
	same(t, "sent", r.of(event.Sent).show("{broker}:{attempts}"), "broker-b:1 broker-b:1")
	same(t, "done", r.tally("group", "billing", "done"), 2)
	same(t, "the last broker stays", r.try(`{op: remove, node: broker-b}`) != nil, true)
}

func TestRemove_TopicStartsAgainAtOffsetZero(t *testing.T) {
	r := start(t, twoOfEach).do(`{op: send, count: 4}`).until(9000).do(`{op: remove, topic: orders}`)
	same(t, "topics", len(r.View().Topics), 0)
	r.do(`{op: add, topic: orders, queues: 1}`).do(`{op: send}`).until(10_000).do(`{op: power-loss, node: broker-a}`)
	same(t, "stored", r.of(event.Stored)[4:].show("{offset}"), "0")
}

func TestRemove_GroupForgetsItsOffsets(t *testing.T) {
	r := start(t, twoOfEach).do(`{op: send, count: 2}`).until(9000).do(`{op: remove, group: billing}`).until(10_000)
	same(t, "topics left", len(r.View().Brokers[0].Topics), 1)
	r.do(`{op: add, group: billing, subscribe: {orders: "*"}}`).until(20_000)
	same(t, "read again (CONS-8)", r.of(event.Delivered).show("{member}"), "c1 c2 billing-1 billing-1")
}

func TestStopSending_CancelsOnlyThatProducer(t *testing.T) {
	r := start(t, twoOfEach).do(`{op: send, count: 9, every: 1s}`).do(`{op: send, producer: kiosk, count: 9, every: 1s}`).until(2500)
	same(t, "still to send", r.View().Producers[0].StillToSend, 6)
	r.do(`{op: stop-sending, producer: shop}`).do(`{op: remove, node: shop}`).until(60_000)
	same(t, "shop", r.tally("producer", "shop", "sent"), 3)
	same(t, "kiosk", r.tally("producer", "kiosk", "sent"), 9)
	same(t, "nothing left to stop", r.try(`{op: stop-sending}`) != nil, true)
}

func TestAdd_ServiceJoinsTheCheckout(t *testing.T) {
	r := start(t, twoOfEach)
	same(t, "refused with no service", r.try(`{op: checkout}`) != nil, true)
	r.do(`{op: add, service: points, takes: 200ms}`).do(`{op: add, service: mail, takes: 1s}`).do(`{op: checkout}`).until(5000)
	same(t, "steps", r.of(event.Checkout).show("{result}:{node}@{ms}"), "calling:points@0 calling:mail@200 done:@1200")
}

func TestStateMachineGuard_AdmitsEachStateOnce(t *testing.T) {
	r := start(t, `
topics: [{name: orders, queues: 1}]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler:
      effect: moved
      guard: state-machine
      rules: [{when: "TAGS = 'create'", state: unpaid}, {when: "TAGS = 'pay'", state: paid}, {state: done}]
script: [{op: send-orders}, {at: 1s, op: send-orders}]`).until(5000)
	same(t, "effects", r.of(event.Effect).show("{result}"), "applied applied applied blocked blocked blocked")
}

func TestRemove_TopicTakesAWaitingResetWithIt(t *testing.T) {
	setup{billing: "consumeFromWhere: CONSUME_FROM_FIRST_OFFSET"}.play(t, "5m", "0s send key: old, count: 2",
		"1s power-loss node: billing-1", "30s reset-offset group: billing, topic: orders, to: last",
		"31s remove topic: orders", "32s add topic: orders, queues: 1", "33s send key: new, count: 3", "34s start node: billing-1",
	).want(event.Delivered, "{key}", "old old new new new")
}

func TestRemove_TopicHasNoRecordsLeftToExpire(t *testing.T) {
	setup{broker: "mappedFileSizeCommitLog: 1024, fileReservedTime: 1"}.play(t, "5h", "0s send bodySize: 500, count: 3",
		"1s remove topic: orders", "2s add topic: orders, queues: 1", "3s send bodySize: 500, count: 2",
	).want(event.Expired, "{count} below {offset}", "1 below 1")
}
