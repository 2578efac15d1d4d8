package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestPULL5_FlowControlStopsPastEachThreshold(t *testing.T) {
	const stuck = "handler: {rules: [{then: hang}]}"
	// Pulls bring 32 at a time, and the test is a strict "more than".
	setup{billing: stuck}.play(t, "1m", "0s send batch: 32, count: 2048").want(event.FlowControl, "{reason}:{count}", "count:1024")
	setup{billing: "pullThresholdForQueue: 32, " + stuck}.play(t, "1m", "0s send batch: 32, count: 128").want(event.FlowControl, "{count}", "64")
	setup{billing: "pullThresholdSizeForQueue: 2, " + stuck}.play(t, "1m", "0s send bodySize: 1MiB, count: 9").want(event.FlowControl, "{reason}:{count}", "size:3")
	setup{billing: `consumeConcurrentlyMaxSpan: 5, handler: {rules: [{when: "KEYS IN ('1', '7')", then: hang}]}`}.
		play(t, "1m", `0s send key: "{n}", count: 20, every: 1s`).want(event.FlowControl, "{reason}", "span").wantTallies("deliveries 7")
}

func TestPULL5_PullingResumesAsTheCacheEmpties(t *testing.T) {
	setup{billing: "pullThresholdForQueue: 10, handler: {takes: 100ms}"}.play(t, "1m", "0s send batch: 200").wantTallies("done 200, duplicates 0, lag 0")
}

func TestCONS1_ThePoolNeverGrowsPastItsMinimum(t *testing.T) {
	setup{billing: "consumeThreadMin: 2, consumeThreadMax: 64, handler: {takes: 1s}"}.play(t, "9s", "0s send batch: 5").want(event.Handled, "{s}", "1 1 2 2 3")
}

func TestCONS2_ChunksNeverWaitToFill(t *testing.T) {
	setup{billing: "consumeMessageBatchMaxSize: 3"}.play(t, "9s", "0s send", "1s send batch: 4").want(event.Delivered, "{count}", "1 3 3 3 1")
}

func TestHandlerCosts(t *testing.T) {
	const batched = "consumeMessageBatchMaxSize: 10, handler: {takes: 888.9ms, perMessage: 111.1ms}"
	for _, c := range []struct {
		billing, send string
		want          int64
	}{
		{"handler: {dbCalls: 4, cpu: 5ms}", "", 25},
		{"handler: {dbCalls: 2, cpu: 5ms}", "", 15},
		{batched, "", 1000},
		{batched, "batch: 10", 2000},
	} {
		same(t, c.billing+" "+c.send, setup{billing: c.billing}.play(t, "9s", "0s send "+c.send).of(event.Handled)[0].Cost, c.want)
	}
}

func TestCPUWorkIsLimitedByCores(t *testing.T) {
	setup{billing: "cores: 2, handler: {cpu: 1s}"}.play(t, "9s", "0s send batch: 5").want(event.Handled, "{s}", "1 1 2 2 3")
}

func TestThroughputRisesWithThreadsAndThenFalls(t *testing.T) {
	rate := func(threads string) int64 {
		r := setup{billing: "consumeThreadMin: " + threads + ", handler: {dbCalls: 1}"}.start(t, "0s send batch: 1000, count: 5000")
		before := r.until(200).tally("group", "billing", "done")
		return r.until(1200).tally("group", "billing", "done") - before
	}
	// Up to the capacity of 16 a call takes 5 ms, so that each thread does 200 a second.
	same(t, "4 threads", rate("4"), 800)
	same(t, "16 threads", rate("16"), 3200)
	// Past it, a call pays for the calls under way when it starts, which may be a few less than the threads: about 1600 and 800.
	if at32, at64 := rate("32"), rate("64"); at32 < 1600 || at32 > 2000 || at64 < 750 || at64 > 1000 {
		t.Errorf("32 threads handle %d a second and 64 handle %d", at32, at64)
	}
}

func TestSkippingByLagSparesImportantMessages(t *testing.T) {
	// Lag is the queue's end less the message's offset: from 10 down to 1.
	setup{billing: `consumeThreadMin: 1, handler: {takes: 1s, rules: [{when: "lag > 3 AND KEYS <> '2'", then: skip}]}`}.
		play(t, "1m", `0s send key: "{n}", batch: 10`).wantTallies("done 10, skipped 6").want(event.Handled, "{s}", "0 1 1 1 1 1 1 2 3 4")
}

func TestPULL2_AReplyHoldsAtMost256KiBButAlwaysOneMessage(t *testing.T) {
	for size, want := range map[string]string{"100KiB": "2 2 1", "1MiB": "1 1 1"} {
		setup{billing: "consumeMessageBatchMaxSize: 32"}.play(t, "9s", "0s send batch: 3, bodySize: "+size).want(event.Delivered, "{count}", want)
	}
}
