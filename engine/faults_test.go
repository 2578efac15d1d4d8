package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestREBAL11_ASilentMemberIsReplacedAfter90To150s(t *testing.T) {
	r := setup{billing: twoMembers}.play(t, "10m", "10s partition node: billing-1", "11s send")
	r.want(event.Left, "{member}:{reason}", "billing-1:silent")
	r.wantOneBetween(r.of(event.Delivered).by("billing-2"), 100, 160)
}

func TestREBAL11_ACutOffMemberWorksThroughItsCacheAndRejoins(t *testing.T) {
	r := setup{billing: twoMembers + "consumeThreadMin: 1, handler: {takes: 1s}"}.play(t, "10m",
		"0s send batch: 5", "500ms partition node: billing-1", "5m heal", "7m send")
	r.want(event.Handled, "{member}:{offset}", "billing-1:0 billing-1:1 billing-1:2 billing-1:3 billing-1:4 "+
		"billing-2:0 billing-2:1 billing-2:2 billing-2:3 billing-2:4 billing-1:5")
}

func TestREBAL9_REBAL10_StopDrainAndKill(t *testing.T) {
	// At 3 s, a is done but not reported, and b is in flight.
	const handler = `handler: {rules: [{when: "KEYS = 'b'", takes: 4s}]}`
	for ending, want := range map[string]string{"kill": "a b", "stop": "b", "drain": ""} {
		r := setup{billing: twoMembers + handler}.play(t, "1m", "0s send batch: [{key: a}, {key: b}]", "3s "+ending+" node: billing-1")
		same(t, "repeated after "+ending, r.of(event.Delivered).by("billing-2").show("{key}"), want)
	}
	setup{billing: twoMembers + "awaitTerminationMillisWhenShutdown: 5s, " + handler}.play(t, "1m", "0s send key: b", "3s stop node: billing-1").
		want(event.Stopped, "{s}", "4").wantTallies("deliveries 1")
}

func TestLatencyAppliesEachWayUntilHealed(t *testing.T) {
	setup{}.play(t, "9s", "0s link node: shop, latency: 400ms", "0s send", "2s heal node: shop", "3s send").want(event.Sent, "{cost}", "800 2")
}

func TestALossRateLosesAboutItsShare(t *testing.T) {
	r := setup{}.play(t, "9s", "0s link node: shop, peer: broker-a, lossPercent: 30", "0s send mode: oneway, count: 1000")
	// Four standard deviations are 58.
	if stored := len(r.of(event.Stored)); stored < 642 || stored > 758 || stored+len(r.of(event.PacketLost)) != 1000 {
		t.Errorf("%d of 1000 were stored and %d lost", stored, len(r.of(event.PacketLost)))
	}
}

func TestPULL3_PULL6_ALostPullReplyCostsItsTimeoutAndAPause(t *testing.T) {
	setup{}.play(t, "1m", "0s drop kind: pull, reply: true", "0s send").want(event.Delivered, "{s}", "33")
}

func TestROUTE1_AFailedPollKeepsTheRoute(t *testing.T) {
	setup{}.play(t, "10m", "0s partition node: shop, peer: namesrv", "9m send").wantTallies("done 1")
}
