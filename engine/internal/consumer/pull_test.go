package consumer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

func TestPULL1_TheNextPullDoesNotWaitForTheListener(t *testing.T) {
	l := start(t, 40, "handler: {takes: 1m}").runUntil(10 * second)
	var offsets []int64
	for _, p := range l.pulls("orders") {
		offsets = append(offsets, p.body.Offset)
	}
	same(t, "offsets pulled, 32 at a time, and then one pull that waits", offsets, []int64{0, 32, 40})
	same(t, "handled", len(l.happened(event.Handled)), 0)
}

func TestPULL4_AMovedOffsetIsSavedAndTheQueueIsTakenAgain(t *testing.T) {
	l := start(t, 0, "")
	l.answers["pull"] = protocol.Reply{Code: protocol.PullOffsetMoved, Body: &protocol.PullResult{Next: 70, Max: 90}}
	l.runUntil(settled + 100)
	same(t, "reported", l.reports()[0].body, 70)
	same(t, "why it let go", l.happened(event.Released)[0].Reason, event.ReasonOffsetMoved)
	same(t, "times taken", len(l.happened(event.Assigned)), 2)
}

func TestPULL4_AMoveIsNamedByItsDirectionUnlessItIsAReset(t *testing.T) {
	for _, c := range []struct {
		result protocol.PullResult
		reason string
		count  int64
	}{
		{protocol.PullResult{Next: 70}, event.ReasonExpired, 20},
		{protocol.PullResult{Next: 30}, event.ReasonOverflow, -20},
		{protocol.PullResult{Next: 70, Reset: true}, event.ReasonReset, 20},
		{protocol.PullResult{Next: 0, Reset: true}, event.ReasonReset, -50},
	} {
		want := event.Event{Kind: event.OffsetMoved, Broker: "b", Topic: "orders", Offset: c.result.Next, Count: c.count, Reason: c.reason}
		same(t, "a pull at 50", OffsetMoved(orders, 50, &c.result), want)
	}
}

func TestPULL5_PullingStopsOnlyAboveAThreshold(t *testing.T) {
	const endsHang = `handler: {takes: 0ms, rules: [{when: "KEYS = 'm0' OR KEYS = 'm2015'", then: hang}]}`
	for _, c := range []struct {
		name, settings, reason string
		pulls                  int
	}{
		{"992 messages are not over 1000, and 1024 are", "handler: {takes: 1h}", event.ReasonCount, 32},
		{"exactly the threshold is not over it", "handler: {takes: 1h}, pullThresholdForQueue: 64", event.ReasonCount, 3},
		{"a span of 1983 is not over 2000, and 2015 is", endsHang, event.ReasonSpan, 63},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := start(t, 3000, c.settings).runUntil(10 * second)
			same(t, "pulls", len(l.pulls("orders")), c.pulls)
			same(t, "reason", l.happened(event.FlowControl)[0].Reason, c.reason)
		})
	}
}

func TestPULL5_PullingResumesAtTheNextCheckOfEvery50ms(t *testing.T) {
	l := start(t, 64, "handler: {takes: 120ms}, pullThresholdForQueue: 31").runUntil(settled)
	same(t, "pause", l.pulls("orders")[1].sentAt-l.happened(event.FlowControl)[0].T, 150)
}

func TestPULL6_AFailedPullIsRepeatedAfter3s(t *testing.T) {
	l := start(t, 0, "")
	l.answers["pull"] = protocol.Reply{Code: protocol.SubscriptionNotExist}
	pulls := l.runUntil(5 * second).pulls("orders")
	same(t, "pulls", len(pulls), 2)
	about(t, "pause", pulls[1].sentAt-pulls[0].sentAt, 3*second)
}

func TestTAG2_TheClientComparesTheTextOfATag(t *testing.T) {
	subscribed, err := filter.ParseTags("Aa")
	same(t, "error", err, nil)
	for tag, want := range map[string]string{"Aa": "", "BB": event.ReasonTagCollision, "aa": event.ReasonTagText, "": event.ReasonTagText} {
		wanted, reason := CheckTag(subscribed, &message.Message{Properties: message.Properties{{Name: message.Tags, Value: tag}}})
		same(t, "wanted "+tag, wanted, tag == "Aa")
		same(t, "reason for "+tag, reason, want)
	}
}

func TestTAG2_ACollidingTagNeverReachesTheListener(t *testing.T) {
	l := newLab(t, "subscribe: {orders: Aa}")
	l.store("BB")
	l.store("Aa")
	l.member.Start()
	l.runUntil(5 * second)
	same(t, "filtered", l.keys(event.Filtered), []string{"m0"})
	same(t, "delivered", l.keys(event.Delivered), []string{"m1"})
	same(t, "offset", l.ownOffset(), 2)
}

func TestAPullStaysAbandonedWhenItsQueueComesBack(t *testing.T) {
	l := start(t, 0, "").runUntil(settled)
	first := l.pulls("orders")[0]
	same(t, "while the queue is held", network.Abandoned(first.from, first.body), false)

	l.changeMembers("c0", "c1")
	l.runUntil(4 * second)
	same(t, "once it is given up", network.Abandoned(first.from, first.body), true)

	l.changeMembers("c1")
	again := l.runUntil(6 * second).pulls("orders")[1]
	same(t, "once it is back", network.Abandoned(first.from, first.body), true)
	same(t, "the new pull", network.Abandoned(again.from, again.body), false)
}
