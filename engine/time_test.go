package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const hangsOnce = `handler: {rules: [{when: "reconsumeTimes = 0", then: hang}]}`

func TestDELAY1_DELAY2_ACustomTableServesDelaysAndRetries(t *testing.T) {
	const table = "messageDelayLevel: 2s 15m 20s 40s"
	r := setup{broker: table}.play(t, "1h", "0s send delayLevel: 2", "0s send delayLevel: 9")
	r.want(event.Stored, "{topic}:{queue}@{s}", "SCHEDULE_TOPIC_XXXX:1@0 SCHEDULE_TOPIC_XXXX:3@0 orders:0@40 orders:0@900")
	setup{broker: table, billing: "maxReconsumeTimes: 3, " + failing}.play(t, "1h", "0s send").want(event.Delivered, "{s}", "0 20 60 100")
}

func TestDELAY2_DELAY5_TheResultHasTheRealQueueAndTheScheduleOffset(t *testing.T) {
	r := setup{topic: "queues: 4"}.play(t, "9s", "0s send delayLevel: 1, count: 2").want(event.Sent, "{queue}@{offset}", "0@0 1@1")
	same(t, "msgIds", r.of(event.Delivered).show("{msgId}"), r.of(event.Sent).show("{msgId}"))
}

func TestDELAY7_ACrashRepeatsDeliveriesSinceTheLastSave(t *testing.T) {
	for ending, want := range map[string]string{"7s kill": "5 21", "7s stop": "5", "11s kill": "5", "2s kill": "21"} {
		r := setup{}.play(t, "1m", "0s send delayLevel: 2", ending+" node: broker-a", "20s start node: broker-a")
		same(t, "after "+ending, r.of(event.Stored).on("orders").show("{s}"), want)
	}
}

func TestTIMER1_ALevelBeatsATimerAnd49IgnoresIt(t *testing.T) {
	sends := []string{"0s send key: timer, delay: 7s", "0s send key: both, delay: 1m, delayLevel: 1"}
	setup{}.play(t, "2m", sends...).want(event.Delivered, "{key}@{s}", "both@1 timer@7")
	setup{v4: true}.play(t, "2m", sends...).want(event.Delivered, "{key}@{s}", "timer@0 both@1")
}

func TestTIMER2_Limits(t *testing.T) {
	setup{}.play(t, "1s", "0s send delay: 3d", "0s send delay: 259201s").want(event.Sent, "{code}", "0 13")
	setup{broker: "timerWheelEnable: false"}.play(t, "1s", "0s send delay: 1s").want(event.Sent, outcome, "ERROR:3:1")
}

func TestTIMER4_ATimerSurvivesARestartAndItsRetryIsNotTimedAgain(t *testing.T) {
	r := setup{billing: failsOnce}.play(t, "20m", "0s send delay: 5m", "1m kill node: broker-a", "61s start node: broker-a")
	r.want(event.Stored, "{topic}@{s}", "rmq_sys_wheel_timer@0 orders@300 SCHEDULE_TOPIC_XXXX@300 %RETRY%billing@310")
}

func TestCONS9_CONS10_TheSweepFreesAHungMessageAfter15To30Minutes(t *testing.T) {
	setup{billing: hangsOnce}.play(t, "1h", "1m send").want(event.TimedOut, "{s}", "1800").want(event.Delivered, "{s}", "60 1810").wantTallies("lag 0")
	setup{billing: orderly + hangsOnce}.play(t, "1h", "1m send").wantTallies("deliveries 1, lag 1")
}

func TestCONS9_OneSweepFreesAtMost16(t *testing.T) {
	r := setup{billing: "consumeTimeout: 1, " + hangsOnce}.play(t, "150s", "1s send count: 18")
	same(t, "freed at 2 min", len(r.of(event.TimedOut)), 16)
}

func TestBCAST4_ASweptBroadcastMessageLandsWhereNobodyReads(t *testing.T) {
	r := setup{billing: broadcast + hangsOnce}.play(t, "1h", "1s send").wantTallies("deliveries 1")
	same(t, "retry records", r.tally("topic", "%RETRY%billing", "stored"), 1)
}

func TestRETRY3_TheHandlerPicksItsLevel(t *testing.T) {
	for rule, want := range map[string]string{
		"then: fail, delayLevelWhenNextConsume: 1":  "0 1 2",
		"then: fail, delayLevelWhenNextConsume: 99": "0 7200 14400",
		"then: fail, delayLevelWhenNextConsume: -1": "0",
		"then: dead-letter":                         "0",
		"then: throw":                               "0 10 40",
	} {
		setup{billing: "maxReconsumeTimes: 2, handler: {rules: [{" + rule + "}]}"}.play(t, "5h", "0s send").
			want(event.Delivered, "{s}", want).wantTallies("dead 1, retrying 0")
	}
}

func TestRETRY8_AFailedSendBackBecomesACopyAtTheUsualLevel(t *testing.T) {
	// The send-back times out after 5 s, and the copy waits at level 3 although the handler asked for the DLQ.
	setup{billing: `handler: {rules: [{when: "reconsumeTimes = 0", then: dead-letter}]}`}.play(t, "1m", "0s drop kind: send-back", "0s send").
		want(event.Delivered, "{s}:{reconsumeTimes}", "0:0 15:1").wantTallies("dead 0, done 1")
	setup{billing: failsOnce}.play(t, "1m", "0s drop kind: send-back, reply: true", "0s send").want(event.Delivered, "{s}", "0 10 15")
}

func TestRETRY8_In49TheCopyIsDeadOneRetrySooner(t *testing.T) {
	for v4, want := range map[bool]string{false: "dead 0, done 1", true: "dead 1, done 0"} {
		setup{v4: v4, billing: "maxReconsumeTimes: 1, " + failsOnce}.play(t, "1m", "0s drop kind: send-back", "0s send").wantTallies(want)
	}
}

func TestRETRY9_WithNoBrokerTheMemberRetriesEvery5sWithoutLimit(t *testing.T) {
	setup{billing: "maxReconsumeTimes: 1, handler: {takes: 1s, rules: [{then: fail}]}"}.play(t, "20s", "0s send", "500ms kill node: broker-a").
		want(event.Delivered, "{s}:{reconsumeTimes}", "0:0 6:1 12:2 18:3")
}

func TestRETRY10_DLQ1_CopiesStayOnTheOriginalsBroker(t *testing.T) {
	setup{brokerB: true, billing: "maxReconsumeTimes: 1, " + failing}.play(t, "1m", "0s send broker: broker-b, queue: 0").
		want(event.Stored, "{broker}", "broker-b broker-b broker-b broker-b")
}

func TestRETRY11_ANewGroupsFirstRetryIsLate(t *testing.T) {
	setup{billing: "members: [{name: fresh, stopped: true}], " + failsOnce}.play(t, "1m", "0s start node: fresh", "1s send").
		want(event.Delivered, "{s}", "1 21")
}

func TestDLQ3_AResentLetterReachesItsGroupOrTheWholeTopic(t *testing.T) {
	s := setup{billing: "maxReconsumeTimes: 0, " + failing, groups: `{name: points, subscribe: {orders: "*"}}`}
	for to, want := range map[string]int64{"retry": 1, "topic": 2} {
		r := s.play(t, "1m", "0s send", "5s set group: billing, handler: {}", "6s resend group: billing, to: "+to).wantTallies("dead 1, done 1")
		same(t, "deliveries to the other group", r.tally("group", "points", "deliveries"), want)
	}
}

func TestRETRY5_DELAY6_ARetryShowsWhereItCameFrom(t *testing.T) {
	const marks = "RETRY_TOPIC = 'orders' AND ORIGIN_MESSAGE_ID = '0A00000100002A9F0000000000000000' AND REAL_TOPIC = '%RETRY%billing' AND DELAY = 4"
	setup{billing: `handler: {rules: [{when: "` + marks + `", then: succeed}, {then: fail}]}`}.play(t, "5m", "0s send").want(event.Handled, "{result}", "later later success")
}

func TestCONS10_ALateResultChangesNothing(t *testing.T) {
	for _, then := range []string{"succeed", "fail"} {
		setup{billing: `consumeTimeout: 1, handler: {rules: [{when: "reconsumeTimes = 0", takes: 125s, then: ` + then + `}]}`}.
			play(t, "10m", "1s send").want(event.Delivered, "{s}", "1 130").want(event.Ignored, "{reason}", "timed-out")
	}
}

func TestDELAY3_ALevelKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	setup{}.play(t, "1m", "0s send key: a, delayLevel: 3", "1s send key: b, delayLevel: 3", "2s send key: c, delayLevel: 1").
		want(event.Delivered, "{key}@{s}", "c@3 a@10 b@11")
}
