package consumer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

const alwaysFails = "handler: {takes: 1ms, rules: [{then: fail}]}"

func TestRETRY1_AFailureIsSentBackByPositionAndTheQueueMovesOn(t *testing.T) {
	l := start(t, 3, `handler: {takes: 1ms, rules: [{when: "KEYS = 'm1'", then: fail}]}`).runUntil(settled)
	back := sent[protocol.SendBack](l)
	same(t, "send-backs", len(back), 1)
	same(t, "position", back[0].body.Position, l.records[1].Position)
	same(t, "level, which 0 leaves to the broker", back[0].body.Level, 0)
	same(t, "offset", l.ownOffset(), 3)
}

func TestRETRY4_TheClientAlwaysNamesItsLimit(t *testing.T) {
	for settings, want := range map[string]int{"": 16, "maxReconsumeTimes: 0": 0, "maxReconsumeTimes: 20": 20} {
		l := start(t, 1, alwaysFails+", "+settings).runUntil(settled)
		same(t, "limit with "+settings, sent[protocol.SendBack](l)[0].body.MaxReconsumeTimes, want)
	}
}

func TestRETRY6_OnlyAClusteringMemberReadsTheRetryTopic(t *testing.T) {
	for model, want := range map[string][]string{"CLUSTERING": {"orders *", "%RETRY%G *"}, "BROADCASTING": {"orders *"}} {
		var got []string
		for _, sub := range sent[protocol.Heartbeat](start(t, 0, "messageModel: "+model).runUntil(settled))[0].body.Subscriptions {
			got = append(got, sub.Topic+" "+sub.Expression)
		}
		same(t, model, got, want)
	}
}

func TestRETRY8_AFailedSendBackBecomesACopyThatForgetsTheChosenLevel(t *testing.T) {
	l := start(t, 1, "handler: {takes: 1ms, rules: [{then: fail, delayLevelWhenNextConsume: 9}]}")
	l.records[0].ReconsumeTimes = 2
	l.refuseSendBacks = true
	l.runUntil(settled)
	same(t, "level of the send-back", sent[protocol.SendBack](l)[0].body.Level, 9)
	duplicate := sent[*protocol.Send](l)[0].body.Messages[0]
	same(t, "topic", duplicate.Topic, "%RETRY%G")
	same(t, "level of the copy", duplicate.Properties.Value(message.Delay), "5")
	same(t, "reconsumeTimes", duplicate.ReconsumeTimes, 3)
	same(t, "offset", l.ownOffset(), 1)
}

func TestRETRY9_WithNoWayBackTheMessageIsConsumedAgainAfter5s(t *testing.T) {
	l := start(t, 1, alwaysFails)
	l.answers["send-back"] = protocol.Reply{Code: protocol.MessageIllegal} // the copy is of this kind too
	delivered := l.runUntil(8 * second).happened(event.Delivered)
	same(t, "deliveries", len(delivered), 2)
	about(t, "pause", delivered[1].T-delivered[0].T, 5*second)
	same(t, "reconsumeTimes", delivered[1].ReconsumeTimes, 1)
	same(t, "offset", l.ownOffset(), 0)
}
