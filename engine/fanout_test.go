package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const broadcast = "messageModel: BROADCASTING, "

// shares lists who handled each queue of orders, in the order of sending.
func shares(t *testing.T, topic, billing, send string) string {
	t.Helper()
	return setup{topic: topic, billing: billing}.play(t, "1s", send).of(event.Delivered).show("{member}")
}

func TestREBAL5_REBAL6_BothAllocationRules(t *testing.T) {
	same(t, "averaged", shares(t, "queues: 8", "members: [a, b, c]", "0s send count: 8"), "a a a b b b c c")
	same(t, "by circle", shares(t, "queues: 8", "members: [a, b, c], allocateMessageQueueStrategy: AVG_BY_CIRCLE", "0s send count: 8"), "a b c a b c a b")
}

func TestREBAL4_ClientIdsSortAsStringsAndEqualOnesLeaveAShareUnread(t *testing.T) {
	same(t, "c10 comes first", shares(t, "queues: 2", "members: [c2, c10]", "0s send count: 2"), "c10 c2")
	setup{topic: "queues: 2", billing: "members: [{name: a, clientId: pod}, {name: b, clientId: pod}]"}.play(t, "1m", "0s send count: 2").
		want(event.Delivered, "{queue}", "0 0").wantTallies("done 1, lag 1")
}

func TestREBAL7_RETRY6_TheFirstMemberGetsEveryRetry(t *testing.T) {
	setup{topic: "queues: 2", billing: twoMembers + failsOnce, groups: `{name: points, subscribe: {orders: "*"}, members: [p]}`}.
		play(t, "1m", "0s send queue: 1").
		want(event.Delivered, "{member}:{topic}:{originTopic}", "billing-2:orders:orders p:orders:orders billing-1:%RETRY%billing:orders")
}

func TestREBAL3_AColdMemberRebalancesAfterASecondAndPullsHalfASecondLaterButNotIn49(t *testing.T) {
	for v4, want := range map[bool]int64{false: 15, true: 0} {
		r := setup{v4: v4}.play(t, "9s", "0s stop node: billing-1", "1s send", "5s start node: billing-1")
		same(t, "tenths of a second", (r.of(event.Delivered)[0].T-5000)/100, want)
	}
}

func TestSUB3_DifferentTopicsStallAndLoseNothing(t *testing.T) {
	s := setup{
		topic: "queues: 4", topics: "{name: refunds, queues: 4}",
		billing: `members: [billing-1, {name: billing-2, subscribe: {refunds: "*"}}]`,
	}
	r := s.play(t, "5m", "0s send topic: orders, count: 4")
	same(t, "read from the other's share", r.of(event.Delivered).where(func(e event.Event) bool { return e.Queue > 1 }).show("{queue}"), "")
	same(t, "code of the first failed pull", r.of(event.PullFailed)[0].Code, 24)
	s.play(t, "5m", "0s send topic: orders, count: 4", "2m stop node: billing-2").wantTallies("done 4, filtered 0")
}

func TestCONS7_StartPositions(t *testing.T) {
	// With no page cache the queue is not young, so that CONS-8 does not decide.
	for where, want := range map[string]string{
		"CONSUME_FROM_LAST_OFFSET":                      "",
		"CONSUME_FROM_FIRST_OFFSET":                     "0 1 2 3",
		"CONSUME_FROM_TIMESTAMP, consumeTimestamp: 10m": "1 2 3",
		"CONSUME_FROM_TIMESTAMP":                        "2 3", // 30 min before the start
	} {
		setup{broker: "pageCacheBytes: 0", billing: "members: [{name: late, stopped: true}], consumeFromWhere: " + where}.
			play(t, "62m", "0s send count: 4, every: 20m", "61m start node: late").want(event.Delivered, "{offset}", want)
	}
}

func TestBCAST1_BCAST2_EachMemberReadsAllAndKeepsItsOwnOffsets(t *testing.T) {
	s := setup{topic: "queues: 2", billing: broadcast + twoMembers}
	for ending, want := range map[string]string{"kill": "a a b b", "disk-loss": "a a"} {
		r := s.play(t, "2m", "0s send key: a, count: 2", "20s "+ending+" node: billing-2", "21s send key: b, count: 2", "30s start node: billing-2")
		same(t, "billing-1", r.of(event.Delivered).by("billing-1").show("{key}"), "a a b b")
		same(t, "billing-2 after "+ending, r.of(event.Delivered).by("billing-2").show("{key}"), want)
	}
}

func TestPULL4_ResetOffsetReplaysOrSkips(t *testing.T) {
	const sends, reset = "0s send count: 3, every: 10s", "1m reset-offset group: billing, topic: orders, "
	for target, want := range map[string]string{"to: first": "0 1 2 0 1 2", "offset: 2": "0 1 2 2", "time: 5s": "0 1 2 1 2", "to: last": "0 1 2"} {
		setup{}.play(t, "2m", sends, reset+target).want(event.Delivered, "{offset}", want)
	}
	setup{}.play(t, "2m", "0s stop node: billing-1", sends, reset+"to: last", "61s start node: billing-1").wantTallies("deliveries 0, lag 0")
}

func TestAUTO1_AUTO2_OnlyBrokersThatAreHitCreateTheTopic(t *testing.T) {
	setup{brokerB: true}.play(t, "2m", "0s send topic: fresh", "31s send topic: fresh, count: 8").
		want(event.TopicCreated, "{broker}:{count}", "broker-a:4")
	setup{brokerB: true}.play(t, "2m", "0s send topic: fresh, count: 8").want(event.TopicCreated, "{broker}", "broker-a broker-b")
	setup{broker: "autoCreateTopicEnable: false"}.play(t, "5s", "0s send topic: fresh").want(event.Sent, "{status}:{code}", "ERROR:10005")
}

func TestROUTE1_LIMIT3_AStaleRouteNamesAQueueThatIsGone(t *testing.T) {
	for v4, want := range map[bool]string{false: "ERROR:29 SEND_OK:0", true: "ERROR:1 SEND_OK:0"} {
		setup{v4: v4, topic: "queues: 4"}.play(t, "1m", "1s set topic: orders, queues: 2", "2s send shardingKey: 3", "31s send shardingKey: 3").
			want(event.Sent, "{status}:{code}", want)
	}
}

func TestROUTE2_ASilentBrokerStaysInRoutesForMinutes(t *testing.T) {
	changes := func(ending string) (*run, events) {
		r := setup{brokerB: true}.play(t, "5m", "1s "+ending+" node: broker-a")
		return r, r.of(event.RouteChanged).where(func(e event.Event) bool { return e.Node == "shop" })
	}
	r, learned := changes("kill")
	r.wantOneBetween(learned, 30, 31)
	r, learned = changes("power-loss")
	r.wantOneBetween(learned, 150, 151)
}

func TestREBAL1_WithoutTheMemberListAMemberKeepsItsQueues(t *testing.T) {
	setup{}.play(t, "5m", "1s kill node: broker-a").want(event.Released, "{queue}", "")
}

func TestREBAL2_ARouteChangeWaitsForTheNextRebalance(t *testing.T) {
	r := setup{}.play(t, "1m", "1s set topic: orders, queues: 2")
	r.wantOneBetween(r.of(event.Assigned), 40, 41)
}

func TestSUB1_TheMemberWhoseShareChangedLastDecidesTheFilter(t *testing.T) {
	r := setup{topic: "queues: 2", subscribe: "orders: A", billing: "members: [billing-1, {name: billing-2, stopped: true, subscribe: {orders: B}}]"}.
		play(t, "2m", "10s start node: billing-2", "1m stop node: billing-2", "70s send tag: A, count: 2")
	same(t, "once it has taken the queues back", r.of(event.Delivered).show("{member}"), "billing-1 billing-1")
}

func TestPULL6_AnUnreadableTopicIsRefusedWith16(t *testing.T) {
	setup{}.play(t, "25s", "1s set topic: orders, perm: 2", "2s send", "10s set topic: orders, perm: 6").
		want(event.PullFailed, "{code}", "16").want(event.Delivered, "{s}", "11")
}
