package consumer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

func TestCONS1_ThePoolNeverGrowsPastItsMinimum(t *testing.T) {
	for settings, threads := range map[string]int{"": 20, "consumeThreadMin: 3, consumeThreadMax: 64": 3} {
		l := start(t, 100, "handler: {takes: 1m}, "+settings).runUntil(30 * second)
		same(t, "calls at once with "+settings, len(l.happened(event.Delivered)), threads)
	}
}

func TestCONS2_AChunkNeverSpansTwoPulls(t *testing.T) {
	l := start(t, 40, "handler: {takes: 1m}, consumeMessageBatchMaxSize: 10").runUntil(settled)
	delivered := l.happened(event.Delivered)
	var sizes []int64
	for i := 0; i < len(delivered); i += int(delivered[i].Count) { // each message's event has the size of its call
		sizes = append(sizes, delivered[i].Count)
	}
	same(t, "chunks of a pull of 32 and one of 8", sizes, []int64{10, 10, 10, 2, 8})
}

func TestCONS3_AckIndexCountsOnlyWithSuccess(t *testing.T) {
	for rule, failed := range map[string][]string{
		"{ackIndex: 1}":             {"m2", "m3"},
		"{ackIndex: 9}":             nil,
		"{ackIndex: 1, then: fail}": {"m0", "m1", "m2", "m3"},
	} {
		l := start(t, 4, "consumeMessageBatchMaxSize: 4, handler: {takes: 1ms, rules: ["+rule+"]}").runUntil(settled)
		same(t, "sent back with "+rule, l.keys(event.SendingBack), failed)
	}
}

func TestCONS4_TheOffsetIsTheLowestUnfinishedMessage(t *testing.T) {
	l := start(t, 10, `handler: {takes: 1ms, rules: [{when: "KEYS = 'm3'", takes: 1m}]}`).runUntil(30 * second)
	same(t, "handled", len(l.happened(event.Handled)), 9)
	same(t, "offset while m3 runs", l.ownOffset(), 3)
	same(t, "offset after it", l.runUntil(2*minute).ownOffset(), 10)
}

func TestCONS9_AStuckMessageIsSentBackByTheFirstSweepAfter15Minutes(t *testing.T) {
	// The call begins just after the start, so at the sweep of minute 15 it is not yet 15 minutes old.
	l := start(t, 1, "handler: {rules: [{then: hang}]}").runUntil(31 * minute)
	back := sent[protocol.SendBack](l)
	same(t, "send-backs", len(back), 1)
	same(t, "time", back[0].sentAt, 30*minute)
	same(t, "level", back[0].body.Level, 3)
}

func TestCONS10_ALateFailureIsNotSentBackAgain(t *testing.T) {
	l := start(t, 1, "handler: {takes: 40m, rules: [{then: fail}]}").runUntil(35 * minute)
	same(t, "threads still busy after the sweep", l.member.View().Busy, 1)
	l.runUntil(45 * minute)
	same(t, "handled", l.keys(event.Handled), []string{"m0"})
	same(t, "send-backs", len(sent[protocol.SendBack](l)), 1)
}

func TestBCAST3_ABroadcastFailureIsDropped(t *testing.T) {
	l := start(t, 1, "messageModel: BROADCASTING, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET, "+alwaysFails).runUntil(minute)
	same(t, "delivered", l.keys(event.Delivered), []string{"m0"})
	same(t, "dropped", l.keys(event.Dropped), []string{"m0"})
	same(t, "send-backs", len(sent[protocol.SendBack](l)), 0)
	same(t, "offset", l.ownOffset(), 1)
}
