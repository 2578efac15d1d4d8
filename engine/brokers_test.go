package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestLOSS1_LOSS2_LOSS3_WhatEachFailureTakes(t *testing.T) {
	// The message is answered SEND_OK, and the failure comes before an asynchronous flush or copy.
	const async, sync = "slave: true, replicaLatency: 2s, ", syncCopy
	for _, c := range []struct{ broker, kill, power, disk string }{
		{"", "", "gone", "gone"},
		{syncDisk, "", "", "gone"},
		{async, "", "gone", "gone"},
		{async + syncDisk, "", "", "gone"},
		{sync, "", "on-slave", "on-slave"},
		{sync + syncDisk, "", "", "on-slave"},
	} {
		for ending, lost := range map[string]string{"stop": "", "kill": c.kill, "power-loss": c.power, "disk-loss": c.disk} {
			t.Run(c.broker+ending, func(t *testing.T) {
				script := []string{"0s stop node: billing-1", "1s send", "2s " + ending + " node: broker-a", "1m start node: broker-a", "2m start node: billing-1"}
				r := setup{broker: c.broker}.play(t, "5m", script...)
				r.want(event.Sent, "{status}", "SEND_OK").want(event.Lost, "{result}", lost)
				same(t, "delivered in the end", r.tally("group", "billing", "done") == 1, lost == "")
				if lost == "on-slave" {
					setup{broker: c.broker}.play(t, "5m", append(script, "30s"+copyBack)...).wantTallies("done 1")
				}
			})
		}
	}
}

func TestHA1_FlushesComeEvery10sOrWhenFourPagesAreDirty(t *testing.T) {
	const cut = " power-loss node: broker-a"
	setup{}.play(t, "20s", "1s send key: a", "9s"+cut).want(event.Lost, "{key}", "a")
	setup{}.play(t, "20s", "1s send key: a", "11s send key: b", "12s"+cut).want(event.Lost, "{key}", "b")
	setup{}.play(t, "20s", "1s send key: a, bodySize: 20KiB", "1400ms"+cut).want(event.Lost, "{key}", "a")
	setup{}.play(t, "20s", "1s send key: a, bodySize: 20KiB", "1600ms"+cut).want(event.Lost, "{key}", "")
}

func TestLOSS1_LOSS2_WhatAKillLeftInThePageCacheReachesTheDisk(t *testing.T) {
	setup{}.play(t, "2m", "1s send key: a", "2s kill node: broker-a", "3s start node: broker-a", "1m power-loss node: broker-a").want(event.Lost, "{key}", "")
}

func TestLOSS4_OffsetsFallBackAndLiveMembersReportThemAgain(t *testing.T) {
	// The member reports as it stops, at 6 s; the broker would have saved that at 10 s.
	for ending, want := range map[string]string{"kill": "duplicates 1", "stop": "duplicates 0"} {
		setup{}.play(t, "2m", "5500ms send", "6s stop node: billing-1", "7s "+ending+" node: broker-a", "8s start node: broker-a", "9s start node: billing-1").wantTallies(want)
	}
	setup{}.play(t, "2m", "1s send count: 2, every: 5s", "7s kill node: broker-a", "8s start node: broker-a").wantTallies("duplicates 0, lag 0")
}

func TestHA2_SyncFlushHidesARecordUntilItIsOnDiskButNotIn49(t *testing.T) {
	for v4, want := range map[bool]string{false: "2", true: "0"} {
		setup{v4: v4, broker: syncDisk + "diskLatency: 2s"}.play(t, "9s", "0s send").want(event.Delivered, "{s}", want)
	}
}

const readableSlave = "slave: true, slaveReadEnable: true"

func TestHA4_TheSlaveLearnsOffsetsEveryMinuteOrIn49Every10s(t *testing.T) {
	for v4, want := range map[bool]string{false: "duplicates 1", true: "duplicates 0"} {
		setup{v4: v4, broker: readableSlave}.play(t, "2m", "0s send", "25s stop node: billing-1", "26s kill node: broker-a", "27s start node: billing-1").wantTallies(want)
	}
}

func TestHA5_ASendBackWaitsForNoReplica(t *testing.T) {
	setup{broker: syncCopy + "replicaLatency: 20s", billing: failsOnce}.play(t, "1m", "0s send").
		want(event.SendBackFailed, "{code}", "").want(event.Delivered, "{s}", "0 10")
}

func TestHA6_WithoutItsMasterABrokerIsReadButNotWritten(t *testing.T) {
	r := setup{broker: readableSlave}.play(t, "5m",
		"0s stop node: billing-1", "0s send key: plain", "0s send key: delayed, delayLevel: 3", "1s kill node: broker-a",
		"2s start node: billing-1", "40s send key: refused", "2m start node: broker-a")
	r.want(event.Sent, "{status}", "SEND_OK SEND_OK ERROR").want(event.Delivered, "{key}", "plain delayed")
	same(t, "the first is read from", r.of(event.Pulled)[0].Node, "broker-a-s")
	r.wantOneBetween(r.of(event.Stored).on("orders")[1:], 121, 122)
}

func TestHA6_ByDefaultASlaveServesPullsOnlyIn49(t *testing.T) {
	script := []string{"0s stop node: billing-1", "0s send key: plain", "1s kill node: broker-a", "2s start node: billing-1"}
	setup{v4: true, broker: "slave: true"}.play(t, "1m", script...).want(event.Delivered, "{key}", "plain")
	r := setup{broker: "slave: true"}.play(t, "1m", script...).want(event.Delivered, "{key}", "")
	same(t, "the refusal", r.of(event.PullFailed).on("orders")[0].Code, 2)
}

func TestHA6_ARunningMemberMovesToTheSlaveAndBack(t *testing.T) {
	r := setup{broker: readableSlave}.play(t, "5m", "1s kill node: broker-a", "2m start node: broker-a", "4m send")
	same(t, "moves", r.of(event.ReadMoved).on("orders").show("{reason}"), "master-gone master")
	r.want(event.Delivered, "{s}", "240")
}

func TestHA7_PULL2_AReaderFarBehindMovesToTheSlaveOnlyIfAllowed(t *testing.T) {
	// The first reply is from the master, and of cold data holds eight messages.
	for enabled, want := range map[string]string{"true": "broker-a broker-a-s", "false": "broker-a broker-a"} {
		r := setup{broker: "slave: true, pageCacheBytes: 1000, slaveReadEnable: " + enabled}.play(t, "1m",
			"0s stop node: billing-1", "0s send count: 40", "5s start node: billing-1").wantTallies("done 40")
		same(t, "the eighth and the ninth", r.of(event.Pulled)[7:9].show("{node}"), want)
	}
}

func TestSTORE9_TheNewestFileIsNeverDeleted(t *testing.T) {
	setup{broker: "fileReservedTime: 1"}.play(t, "30h", "0s send count: 3").want(event.Expired, "{count}", "")
}

func TestSTORE2_STORE8_OffsetMsgIdHoldsTheBytePosition(t *testing.T) {
	// 91 + body 5 + topic 6 + UNIQ_KEY (8 + 32 + 2) + WAIT (4 + 4 + 2) = 154 = 0x9A. Port 10911 is 0x2A9F.
	r := setup{}.play(t, "1s", "0s send body: hello, count: 2")
	same(t, "the second record", r.of(event.Stored)[1].OffsetMsgID, "0A00000100002A9F000000000000009A")
	same(t, "digits of a msgId", len(r.of(event.Stored)[1].MsgID), 32)
}

func TestPULL4_LOSS2_AReaderAheadOfATruncatedLogMissesNewMessages(t *testing.T) {
	// The member stands at 3, and the log comes back empty. It is sent to the new end, past two that it never saw.
	setup{}.play(t, "5m", "1s send key: old, count: 3", "7s power-loss node: broker-a", "8s start node: broker-a", "9s send key: new, count: 2").
		want(event.OffsetMoved, "{reason}:{offset}", "overflow:2").want(event.Delivered, "{key}", "old old old")
}

func TestSTORE1_STORE10_ACleanupRoundDeletesTenFiles(t *testing.T) {
	// No two of these records fit one file.
	setup{broker: "mappedFileSizeCommitLog: 1024, fileReservedTime: 1"}.play(t, "5h", "0s send bodySize: 500, count: 13").
		want(event.Expired, "{count}@{s}", "10@14400 2@14410")
}

func TestHA4_ASlaveGetsTheOffsetsAfterEitherNodeRestarts(t *testing.T) {
	for name, fault := range map[string][]string{
		"the master, before their first copy": {"30s restart node: broker-a"},
		"the slave, with a new disk":          {"90s disk-loss node: broker-a-s", "100s start node: broker-a-s"},
	} {
		script := append(fault, "0s send count: 3", "10s stop node: billing-1", "5m kill node: broker-a", "6m start node: billing-1")
		same(t, name, setup{broker: readableSlave}.play(t, "8m", script...).tally("group", "billing", "duplicates"), 0)
	}
}
