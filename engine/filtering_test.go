package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestTAG2_TheClientDropsAHashCollision(t *testing.T) {
	setup{subscribe: "orders: Aa"}.play(t, "1m", "0s send tag: BB", "1s send tag: aa", "2s send", "3s send tag: Aa").
		want(event.Pulled, "{tag}", "BB Aa").
		want(event.Filtered, "{offset}:{reason}", "0:tag-collision 1:tag-hash 2:tag-hash").
		want(event.Delivered, "{tag}", "Aa").wantTallies("filtered 3, lag 0")
}

func TestCONS5_TheOffsetPassesFilteredMessages(t *testing.T) {
	setup{subscribe: "orders: pay"}.play(t, "1m", "0s send tag: other, count: 3").wantTallies("deliveries 0, lag 0")
}

func TestSQL5_SQL6_OnlyTrueDelivers(t *testing.T) {
	setup{broker: "enablePropertyFilter: true", subscribe: `orders: {sql: "a > 5"}`}.play(t, "1m",
		"0s send properties: {a: 5}", "0s send", "0s send properties: {a: 5.5}", "0s send properties: {a: 6}",
	).want(event.Filtered, "{result}", "FALSE UNKNOWN FAILED").want(event.Delivered, "{offset}", "3")
}

func TestSQL1_PullsFailOnceTheSwitchIsOff(t *testing.T) {
	r := setup{broker: "enablePropertyFilter: true", subscribe: `orders: {sql: "TRUE"}`}.play(t, "1m",
		"1s set node: broker-a, enablePropertyFilter: false", "30s send")
	r.want(event.PullFailed, "{code}", "1").wantTallies("deliveries 0, lag 1")
}

func TestSQL8_RetriesAreNotFilteredAgain(t *testing.T) {
	setup{subscribe: "orders: pay", billing: failsOnce}.play(t, "1m", "0s send tag: pay", "1s set group: billing, subscribe: {orders: refund}").
		want(event.Handled, "{result}", "later success")
}
