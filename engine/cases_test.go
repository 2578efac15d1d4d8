package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// These hold each case, and its variants, to outcomes worked out from RocketMQ 5.3.3's source.

func (r *run) topic(name string) view.Topic {
	r.t.Helper()
	for _, topic := range r.View().Brokers[0].Topics {
		if topic.Name == name {
			return topic
		}
	}
	r.t.Fatalf("the first broker has no topic %s", name)
	return view.Topic{}
}

// committed lists the offsets of a topic's readers, queue by queue.
func (r *run) committed(topic string) string {
	var offsets events
	for _, queue := range r.topic(topic).Queues {
		for _, cursor := range queue.Cursors {
			offsets = append(offsets, event.Event{Offset: cursor.Offset})
		}
	}
	return offsets.show("{offset}")
}

func TestC1_SUB2_DifferentTagsLoseMessages(t *testing.T) {
	const name = "01-different-tags"
	r := play(t, source(t, name))
	same(t, "handled", r.of(event.Handled).show("{member}:{tag}:q{queue}"), "billing-2:B:q2 billing-2:B:q3")
	same(t, "committed", r.committed("orders"), "2 2 2 2")

	r = play(t, source(t, name, "[billing-1, {name: billing-2, subscribe: {orders: B}}]", "[{name: billing-2, subscribe: {orders: B}}, billing-1]"))
	same(t, "with the other member newest", r.of(event.Handled).show("{member}:{tag}"), "billing-1:A billing-1:A")

	r = play(t, source(t, name, "members: [billing-1, {name: billing-2, subscribe: {orders: B}}]", "\n  - {name: other, subscribe: {orders: B}}"))
	same(t, "as two groups", r.tally("group", "billing", "done")*10+r.tally("group", "other", "done"), 44)
}

func TestC2_CONS8_YoungQueueIsReplayed(t *testing.T) {
	const name, where = "02-young-queue", "consumeFromWhere: CONSUME_FROM_LAST_OFFSET"
	for what, c := range map[string]struct {
		change []string
		want   int
	}{
		"from last":      {nil, 5},
		"from timestamp": {[]string{where, "consumeFromWhere: CONSUME_FROM_TIMESTAMP\n    consumeTimestamp: 30s"}, 5},
		"cold":           {[]string{"topics:", "brokers: [{name: broker-a, pageCacheBytes: 200}]\ntopics:"}, 0},
		"broadcast":      {[]string{where, "messageModel: BROADCASTING"}, 0},
		"expired": {[]string{
			"topics:", "brokers: [{name: broker-a, mappedFileSizeCommitLog: 512, fileReservedTime: 10s, deleteWhen: 0}]\ntopics:",
		}, 0},
		"saved offset": {[]string{"  - {at: 60s", "  - {at: 9s, op: reset-offset, group: points, topic: orders, offset: 3}\n  - {at: 60s"}, 2},
	} {
		same(t, what, len(play(t, source(t, name, c.change...)).of(event.Delivered)), c.want)
	}
}

func TestC3_BCAST3_OnlyClusteringRetries(t *testing.T) {
	const name = "03-broadcast-failure"
	r := play(t, source(t, name))
	same(t, "records", len(r.of(event.Stored)), 1)
	same(t, "local offsets", r.committed("orders"), "1 1")

	r = start(t, source(t, name, "BROADCASTING", "CLUSTERING")).until(11_000)
	same(t, "in clustering", r.of(event.Delivered).show("{topic}@{s}"), "orders@0 %RETRY%cache@10")
}

func TestC4_ORDER4_ORDER6_PoisonBlocksItsQueue(t *testing.T) {
	const name = "04-orderly-poison"
	r := play(t, source(t, name))
	tries := r.of(event.Delivered).where(func(e event.Event) bool { return e.Key == "m0" })
	same(t, "tries", len(tries), 61)
	for i, e := range tries {
		same(t, "time of a try", e.T-tries[0].T, int64(i)*1000)
	}
	same(t, "committed", r.committed("orders"), "0 1")

	r = play(t, source(t, name, "listener: orderly", "listener: orderly\n    maxReconsumeTimes: 3"))
	same(t, "with a limit", r.of(event.Delivered).show("{key}@{s}"), "m0@0 m2@0 m0@1 m0@2 m0@3 m1@3")
	same(t, "dead letter", r.of(event.Stored)[3:].show("{topic}@{s}:{reconsumeTimes}"), "%DLQ%billing@3:4")
}

func TestC5_CONS2_ORDER1_OrderNeedsOneQueueAndAnOrderlyListener(t *testing.T) {
	ends := func(change ...string) string {
		return play(t, source(t, "05-no-selector", change...)).of(event.Handled).show("{tag}@{s}")
	}
	same(t, "round robin", ends(), "pay@1 create@3")
	same(t, "one queue, concurrent", ends("queues: 2", "queues: 1", "orderly", "concurrent"), "pay@1 create@3")
	same(t, "one queue, orderly", ends("queues: 2", "queues: 1"), "create@3 pay@4")
}

func TestC6_CONS4_PULL5_HungMessageHoldsTheOffset(t *testing.T) {
	const name = "06-hung-handler"
	r := start(t, source(t, name)).until(59_000)
	same(t, "done", r.tally("group", "billing", "done"), 9)
	same(t, "committed", r.committed("orders"), "0")
	same(t, "lag", r.tally("group", "billing", "lag"), 10)

	r = start(t, source(t, name, "count: 10", "count: 2500", "takes: 1s", "takes: 50ms")).until(59_000)
	same(t, "done past the span limit", r.tally("group", "billing", "done"), 2499)
}

func TestC7_REBAL5_REBAL7_QueuesLimitMembers(t *testing.T) {
	r := play(t, source(t, "07-idle-members", "queues: 4", "queues: 5", ", billing-3, billing-4, billing-5, billing-6", "", "count: 8", "count: 5"))
	same(t, "owners", r.of(event.Delivered).show("{member}"), "billing-1 billing-1 billing-1 billing-2 billing-2")
}

func TestC8_RETRY4_RETRY7_RETRY12_Ladder(t *testing.T) {
	const name = "08-retry-ladder"
	r := play(t, source(t, name))
	same(t, "calls", r.of(event.Delivered).show("{s}"), "0 10 40 100 220 400 640 940 1300 1720 2200 2740 3340 4540 6340 9940 17140")
	same(t, "the last call, with two hops for each delivery", r.of(event.Delivered)[16].T, 17_140_000+2*17)
	stored := r.of(event.Stored)
	same(t, "records", len(stored), 34)
	same(t, "the last record", stored[33:].show("{topic}:{reconsumeTimes}"), "%DLQ%billing:17")
	same(t, "committed before the first retry", start(t, source(t, name)).until(9000).committed("orders"), "1")

	r = play(t, source(t, name, "    handler:", "    maxReconsumeTimes: 2\n    handler:"))
	same(t, "with a limit", r.of(event.Delivered).show("{s}"), "0 10 40")
}

func TestC9_DLQ1_DLQ2_DLQ3_DeadLettersCanBeRead(t *testing.T) {
	r := play(t, source(t, "09-dead-letters"))
	dlq := r.topic("%DLQ%billing")
	same(t, "queues", len(dlq.Queues), 1)
	same(t, "perm", dlq.Settings.Perm, 6)
	same(t, "deliveries", r.of(event.Delivered).show("{group}:{originTopic}@{s}"), "billing:orders@0 support:%DLQ%billing@61")
}

func TestC10_DELAY1_TIMER2_LevelsAndTimers(t *testing.T) {
	r := play(t, source(t, "10-delay-levels"))
	same(t, "sent", r.of(event.Sent).show("{status}:{code}@{s}"), "SEND_OK:0@0 SEND_OK:0@0 SEND_OK:0@0 SEND_OK:0@0 SEND_OK:0@0 ERROR:13@0")
	same(t, "arrivals", r.of(event.Delivered).show("{key}@{s}"), "level-0@0 level-3@10 timer-15m@900 level-16@1800 level-1000@7200")
}

func TestC11_CONS3_PULL2_AckIndexAndBatchSize(t *testing.T) {
	const name = "11-ack-index"
	retried := func(r *run) events {
		return r.of(event.Stored).where(func(e event.Event) bool { return e.Reason == "retry" && e.T/1000 == 10 })
	}
	same(t, "after RECONSUME_LATER", len(retried(play(t, source(t, name)))), 20)
	r := play(t, source(t, name, "then: fail", "then: succeed"))
	same(t, "after CONSUME_SUCCESS", len(retried(r)), 15)
	same(t, "sent back", r.of(event.SendingBack).show("{offset}"), "5 6 7 8 9 10 11 12 13 14 15 16 17 18 19")

	r = play(t, source(t, name, "BatchMaxSize: 20", "BatchMaxSize: 1024\n    pullBatchSize: 1024", "batch: 20", "batch: 100", "then: fail, ackIndex: 4", "then: succeed"))
	same(t, "batches", r.of(event.Delivered).where(func(e event.Event) bool { return e.Offset%32 == 0 }).show("{count}"), "32 32 32 4")
}

func TestC12_LIMIT6_SEND14_Batches(t *testing.T) {
	r := play(t, source(t, "12-batch-limits"))
	same(t, "stored", r.of(event.Stored).show("q{queue}@{offset}"), "q0@0 q0@1 q0@2")
	firsts := r.of(event.Sent).where(func(e event.Event) bool { return e.Key[len(e.Key)-1] == '1' })
	same(t, "calls", firsts.show("{status}:{attempts}:{code}"), "SEND_OK:1:0 ERROR:0:0 ERROR:0:0 ERROR:0:13")
}

func TestC13_TX4_TX6_ChecksRunOut(t *testing.T) {
	const name = "13-undecided-transaction"
	r := play(t, source(t, name))
	same(t, "checks", r.of(event.Checking).show("{s}"), "30 60 90 120 150 180 210 240 270 300 330 360 390 420 450")

	r = play(t, source(t, name, "checks: [unknown]", "checks: [unknown, unknown, commit]"))
	same(t, "when the third commits", r.of(event.Delivered).show("{s}"), "90")

	r = start(t, source(t, name, "topics:", "rocketmq: \"4.9\"\ntopics:")).until(130_000)
	same(t, "in 4.9", r.of(event.Checking).show("{s}"), "60 120")
}

func TestC14_SEND2_SEND3_SEND11_LostReply(t *testing.T) {
	const name, again, capped = "14-lost-reply", "  - {at: 5s, op: send, key: order-1}\n", "[{name: shop, sendMsgMaxTimeoutPerRequest: 1000}]"
	r := play(t, source(t, name, again, ""))
	same(t, "sent", r.of(event.Sent).show("{status}:{attempts}@{ms}"), "ERROR:1@3001")
	same(t, "copies", len(r.of(event.Stored)), 1)

	r = play(t, source(t, name, again, "", "[shop]", capped))
	same(t, "with a cap", r.of(event.Sent).show("{status}:{attempts}@{s}"), "SEND_OK:2@1")
	id := r.of(event.Sent)[0].MsgID
	same(t, "copies with a cap", r.of(event.Stored).show("{msgId}"), id+" "+id)

	r = play(t, source(t, name, again, "", "[shop]", capped, "key: order-1", "shardingKey: order-1"))
	same(t, "with a selector", r.of(event.Sent).show("{status}:{attempts}"), "ERROR:1")
}

func TestC15_TAG1_SQL1_Filters(t *testing.T) {
	const name = "15-several-tags"
	r := play(t, source(t, name))
	for group, want := range map[string]string{"only-a": "0", "a-or-b": "0 3", "all": "0 1 2 3"} {
		same(t, group, r.of(event.Delivered).where(func(e event.Event) bool { return e.Group == group }).show("{offset}"), want)
	}
	same(t, "committed", r.committed("orders"), "4 4 4 0")
	same(t, "start", r.of(event.StartFailed).show("{member}:{code}"), "by-sql-1:1")

	r = play(t, source(t, name, "topics:", "brokers: [{name: broker-a, enablePropertyFilter: true}]\ntopics:"))
	same(t, "with the switch on", r.tally("group", "by-sql", "done"), 1)
}

func TestC16_AUTO2_BCAST2_TopicComesLater(t *testing.T) {
	const name = "16-topic-not-yet-there"
	r := play(t, source(t, name))
	same(t, "queues", len(r.topic("orders").Queues), 4)
	same(t, "found by t=50", len(r.of(event.Assigned).where(func(e event.Event) bool { return e.T <= 50_000 })), 4)
	same(t, "delivered", r.of(event.Delivered).show("{key}"), "m1")

	r = play(t, source(t, name, "BROADCASTING", "CLUSTERING"))
	// The rebalance at 20 s fetches the route; the heartbeat at 30 s then joins the group, which prompts the next (REBAL-2).
	same(t, "in clustering", r.of(event.Delivered).show("{key}@{s}"), "m0@21 m1@70")
}

func TestC17_STORE9_PULL4_Retention(t *testing.T) {
	r := play(t, source(t, "17-expired"))
	same(t, "expired, at 04:00 after 72 h", r.of(event.Expired).show("{count} at {s}"), "6 at 273600")
	same(t, "moved", r.of(event.OffsetMoved).show("{offset}:{reason}"), "6:expired")
	same(t, "delivered", r.of(event.Delivered).show("{offset}"), "6 7 8 9")
}

// cause is the code of the first answer that Why? gives for a key.
func (r *run) cause(key string) string {
	r.t.Helper()
	why := r.Why(key)
	if len(why.Groups) == 0 || len(why.Groups[0].Findings) == 0 {
		r.t.Fatalf("Why? has no finding for %s", key)
	}
	return why.Groups[0].Findings[0].Code
}

func TestC18_CONS7_AnOrderlyMemberWorksOutItsStartTwice(t *testing.T) {
	const name = "18-orderly-start"
	r := play(t, source(t, name)).want(event.Delivered, "{key}", "later").want(event.OffsetMoved, "{reason}:{offset}", "first-pull:4")
	same(t, "why", r.cause("racing"), "unhandled.began-after.first-pull")
	same(t, "why, of what was there before", r.cause("old-1"), "unhandled.began-after")

	for what, change := range map[string][]string{
		"concurrent":                          {"listener: orderly", "listener: concurrent"},
		"saved offset":                        {"  - {at: 60s", "  - {at: 9s, op: reset-offset, group: hourly, topic: ledger, to: last}\n  - {at: 60s"},
		"4.9, whose first pull does not wait": {"topics:", "rocketmq: \"4.9\"\ntopics:"},
	} {
		same(t, what, play(t, source(t, name, change...)).of(event.Delivered).show("{key}"), "racing later")
	}
}

func TestC19_CONS6_PULL4_ATopicIsMadeAgainUnderAMember(t *testing.T) {
	const name = "19-topic-made-again"
	r := start(t, source(t, name)).until(36_000)
	same(t, "lag once the old offset is reported again", r.tally("group", "quotes", "lag"), -7)
	same(t, "why, meanwhile", r.cause("new-1"), "unhandled.offset-ahead.topic-deleted")
	r.until(180_000).want(event.OffsetMoved, "{reason}:{offset}", "overflow:3")
	same(t, "handled", r.tally("group", "quotes", "done"), 10)
	same(t, "why", r.cause("new-3"), "unhandled.offset-ahead.topic-deleted")

	r = start(t, source(t, name, "at: 33s", "at: 50s")).until(36_000)
	same(t, "lag on the empty queue", r.tally("group", "quotes", "lag"), -10)
	same(t, "handled, if sent after the move", r.until(180_000).tally("group", "quotes", "done"), 13)

	// The report at 35 s finds no topic, and the member stops before there is one.
	late := []string{"  - {at: 32s", "  - {at: 36s, op: stop, node: quotes-1}\n  - {at: 37s", "at: 33s", "at: 38s"}
	same(t, "5.3 refuses that report", play(t, source(t, name, late...)).tally("group", "quotes", "lag"), 3)
	same(t, "4.9 takes it", play(t, source(t, name, append(late, "topics:", "rocketmq: \"4.9\"\ntopics:")...)).tally("group", "quotes", "lag"), -7)
}
