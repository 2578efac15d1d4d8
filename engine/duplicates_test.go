package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const capped = "sendMsgMaxTimeoutPerRequest: 1s"

func TestSEND13_ALostReplyLeavesTwoRecordsWithOneMsgId(t *testing.T) {
	r := setup{shop: capped, billing: "handler: {effect: charged}"}.play(t, "9s", "0s drop kind: send, reply: true", "0s send key: a")
	r.wantTallies("duplicates 1, effects 2, repeatedEffects 1")
	same(t, "offsetMsgIds differ", r.of(event.Stored)[0].OffsetMsgID != r.of(event.Stored)[1].OffsetMsgID, true)
}

func TestCONS6_ALostOffsetReportMattersOnlyAfterARestart(t *testing.T) {
	const drop, kill, again = "0s drop kind: offset", " kill node: billing-1", "1m start node: billing-1"
	setup{}.play(t, "2m", "0s send", "6s"+kill, again).wantTallies("duplicates 0")
	setup{}.play(t, "2m", drop, "0s send", "6s"+kill, again).wantTallies("duplicates 1")
	setup{}.play(t, "2m", drop, "0s send", "11s"+kill, again).wantTallies("duplicates 0")
}

func TestREBAL8_ARebalanceRepeatsWorkFinishedBehindASlowHead(t *testing.T) {
	r := setup{topic: "queues: 2", billing: withSpare + `handler: {rules: [{when: "KEYS = 'm1'", takes: 10s}]}`}.play(t, "1m",
		`0s send queue: 1, key: "m{n}", count: 3`, "2s start node: billing-2")
	same(t, "the taker", r.of(event.Delivered).by("billing-2").show("{key}"), "m1 m2 m3")
	r.want(event.Ignored, "{key}:{reason}", "m1:released")
}

func TestEachGuardStopsWhatItCanSee(t *testing.T) {
	causes := map[string][]string{
		"one msgId, in turn":  {"0s drop kind: send, reply: true", "0s send key: a"},
		"two msgIds, in turn": {"0s send key: a, count: 2, every: 1s"},
		"two msgIds, at once": {"0s send key: a, count: 2"},
	}
	for guard, repeats := range map[string][3]int64{
		"none": {1, 1, 1}, "msgId": {0, 1, 1}, "check-then-insert": {0, 0, 1}, "atomic-insert": {0, 0, 0}, "state-machine": {0, 0, 0},
	} {
		for i, cause := range []string{"one msgId, in turn", "two msgIds, in turn", "two msgIds, at once"} {
			r := setup{shop: capped, billing: "handler: {takes: 100ms, effect: charged, guard: " + guard + "}"}.play(t, "9s", causes[cause]...)
			same(t, guard+" against "+cause, r.wantTallies("deliveries 2").tally("order", "a", "effects"), 1+repeats[i])
		}
	}
}

func TestTheGuardKeyDecidesWhatIsTheSame(t *testing.T) {
	setup{billing: "handler: {effect: charged, guard: atomic-insert, guardKey: payment}"}.play(t, "9s",
		"0s send key: a, properties: {payment: 1}", "1s send key: a, properties: {payment: 2}", "2s send key: b, properties: {payment: 1}",
	).want(event.Effect, "{result}", "applied applied blocked")
}

func TestAFailedCallLeavesNoMarkForTheGuard(t *testing.T) {
	setup{billing: `handler: {effect: charged, guard: atomic-insert, rules: [{when: "reconsumeTimes = 0", then: fail}]}`}.
		play(t, "1m", "0s send key: a").want(event.Effect, "{result}@{s}", "applied@10")
}
