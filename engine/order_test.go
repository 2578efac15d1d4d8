package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const (
	orderly    = "listener: orderly, "
	failing    = "handler: {rules: [{then: fail}]}"
	failsOnce  = `handler: {rules: [{when: "reconsumeTimes = 0", then: fail}]}`
	withSpare  = "members: [billing-1, {name: billing-2, stopped: true}], "
	twoMembers = "members: [billing-1, billing-2], "
)

func TestSEND12_HASH1_SelectorHashesAsJavaDoes(t *testing.T) {
	setup{topic: "queues: 4"}.play(t, "1s",
		"0s send shardingKey: order-1", "0s send shardingKey: order-1001",
		"0s send shardingKey: 10", "0s send shardingKey: 010", "0s send shardingKey: -7",
	).want(event.Stored, "{queue}", "2 3 2 3 3")
	// The remainder comes first, so the one hash that has no absolute value works too: 2^31 mod 3.
	setup{topic: "queues: 3"}.play(t, "1s", "0s send shardingKey: polygenelubricants").want(event.Stored, "{queue}", "2")
	setup{topic: "queues: 4", brokerB: true}.play(t, "1s", "0s send shardingKey: order-1").
		want(event.Stored, "{broker}:{queue}", "broker-b:2")
}

func TestSEND12_ROUTE1_ResizeMovesAKeyAtTheNextPollAndBreaksItsOrder(t *testing.T) {
	const step = " send key: order-1, shardingKey: order-1, tag: "
	setup{topic: "queues: 4", billing: orderly + `handler: {rules: [{when: "TAGS = 'create'", takes: 50s}]}`}.play(t, "2m",
		"1s set topic: orders, queues: 8", "29s"+step+"create", "31s"+step+"pay",
	).want(event.Stored, "{queue}", "2 6").want(event.Handled, "{tag}", "pay create").wantTallies("outOfOrder 1")
}

func TestSEND7_QueuesBeyondTheReadCountAreWrittenAndNotRead(t *testing.T) {
	s := setup{topic: "writeQueueNums: 4, readQueueNums: 2"}
	s.play(t, "1m", "0s send count: 4").want(event.Stored, "{queue}", "0 1 2 3").want(event.Delivered, "{queue}", "0 1")
	s.play(t, "2m", "0s send count: 4", "1s set topic: orders, readQueueNums: 4").wantTallies("done 4")
}

func TestORDER1_OrderNeedsASelectorAndAnOrderlyListener(t *testing.T) {
	violations := func(listener, byKey string) int64 {
		r := setup{topic: "queues: 4", billing: listener + "handler: {takes: 10ms..200ms}"}.play(t, "1m", "0s send-orders count: 20, byKey: "+byKey)
		return r.wantTallies("done 60").tally("group", "billing", "outOfOrder")
	}
	same(t, "with both", violations(orderly, "true"), 0)
	same(t, "broken without the selector", violations(orderly, "false") > 0, true)
	same(t, "broken without the listener", violations("", "true") > 0, true)
}

func TestORDER1_QueuesStillRunInParallel(t *testing.T) {
	setup{topic: "queues: 2", billing: orderly + "handler: {takes: 1s}"}.play(t, "5s", "0s send count: 4").
		want(event.Handled, "q{queue}@{s}", "q0@1 q1@1 q0@2 q1@2")
}

func TestORDER2_AKillLeavesTheLeaseToRunOut(t *testing.T) {
	// The last renewal was at about 20 s, and holds for 60 s.
	r := setup{billing: orderly + twoMembers}.play(t, "3m", "30s kill node: billing-1", "31s send")
	r.wantOneBetween(r.of(event.LeaseDenied).on("orders"), 30, 31)
	r.wantOneBetween(r.of(event.Delivered), 80, 83)
}

func TestREBAL9_ORDER8_ACleanStopFreesTheLease(t *testing.T) {
	r := setup{billing: orderly + twoMembers}.play(t, "3m", "30s stop node: billing-1", "30s send")
	r.wantOneBetween(r.of(event.Delivered), 30, 32)
}

func TestORDER8_HandoverWaitsForTheListener(t *testing.T) {
	r := setup{topic: "queues: 2", billing: orderly + withSpare + "handler: {takes: 8s}"}.play(t, "1m", "1s send queue: 1", "2s start node: billing-2")
	r.wantOneBetween(r.of(event.Assigned).on("orders"), 9, 25)
}

func TestORDER3_ACutOffMemberStopsWhenItsLeaseIs30sOld(t *testing.T) {
	setup{billing: orderly + "handler: {takes: 7s}"}.play(t, "2m", "0s send batch: 10", "1s partition node: billing-1").
		want(event.Delivered, "{s}", "0 7 14 21 28")
}

func TestORDER4_ThePauseIsClampedAndARestartResetsTheCount(t *testing.T) {
	setup{billing: orderly + "suspendCurrentQueueTimeMillis: 5m, " + failing}.play(t, "65s", "0s send").want(event.Delivered, "{s}", "0 30 60")
	setup{billing: orderly + "suspendCurrentQueueTimeMillis: 10s, " + failing}.play(t, "30s", "0s send", "25s restart node: billing-1").
		want(event.Delivered, "{reconsumeTimes}", "0 1 2 0").want(event.Stored, "{topic}", "orders")
}

func TestORDER7_In49TheDeadLetterKeepsItsDelay(t *testing.T) {
	// The third failure is at 2 s, with r = 2: level 5 is one minute.
	r := setup{v4: true, billing: orderly + "maxReconsumeTimes: 2, " + failing}.play(t, "2m", "0s send")
	same(t, "dead letter", r.of(event.Stored).on("%DLQ%billing").show("{s}:{reconsumeTimes}"), "62:2")
}

func TestORDER7_ALeaseDivertsAnySendToTheRetryTopic(t *testing.T) {
	setup{billing: orderly}.play(t, "5s", `0s send topic: "%RETRY%billing"`).want(event.Stored, "{topic}", "%DLQ%billing")
}

func TestBCAST3_AnOrderlyBroadcastMemberRetriesInPlace(t *testing.T) {
	setup{billing: orderly + twoMembers + broadcast + failsOnce}.play(t, "5s", "0s send").wantTallies("deliveries 4, dropped 0, done 1")
}

func TestORDER3_AThreadGivesUpItsQueueAfterAMinute(t *testing.T) {
	setup{topic: "queues: 2", billing: orderly + "consumeThreadMin: 1, handler: {takes: 25s}"}.play(t, "3m", "0s send queue: 0, batch: 4", "1s send queue: 1").
		want(event.Delivered, "{queue}", "0 0 0 1 0")
}

func TestORDER6_TheQueueStaysBlockedUntilTheDeadLetterIsStored(t *testing.T) {
	// The copy times out at 3 s, and the message is tried again a second later.
	setup{billing: orderly + `maxReconsumeTimes: 0, handler: {rules: [{when: "KEYS = 'bad'", then: fail}]}`}.play(t, "1m",
		"0s drop kind: send-back", "0s send batch: [{key: bad}, {key: next}]",
	).want(event.Delivered, "{key}@{s}", "bad@0 bad@4 next@4").wantTallies("dead 1")
}

func TestSEND12_KeysMoveWhenABrokerLeavesTheRoute(t *testing.T) {
	setup{topic: "queues: 4", brokerB: true}.play(t, "1m", "0s send shardingKey: order-1", "1s kill node: broker-b", "31s send shardingKey: order-1").
		want(event.Stored, "{broker}:{queue}", "broker-b:2 broker-a:2")
}
