package engine_test

import (
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const (
	outcome  = "{status}:{attempts}:{code}"
	killA    = "0s kill node: broker-a"
	busy     = "busy: true"
	syncDisk = "flushDiskType: SYNC_FLUSH, "
	syncRole = "slave: true, brokerRole: SYNC_MASTER, "
	syncCopy = syncRole + "inSyncReplicas: 2, "
	patient  = "sendMsgTimeout: 20s, "
)

func TestSEND1_SEND5_ThreeAttemptsWithNoPause(t *testing.T) {
	setup{}.play(t, "9s", killA, "1s send").want(event.Sending, "{ms}", "1000 1002 1004").want(event.Sent, outcome, "ERROR:3:10001")
	setup{broker: busy, shop: "retryTimesWhenSendFailed: 4"}.play(t, "9s", "0s send").want(event.Sent, outcome, "ERROR:5:2")
}

func TestSEND1_OnewayHidesEveryError(t *testing.T) {
	setup{broker: busy}.play(t, "9s", "0s send mode: oneway").want(event.Sent, outcome+"@{ms}", "ONEWAY:1:0@0").want(event.Stored, "{key}", "")
}

func TestSEND2_ASilentBrokerUsesUpTheBudget(t *testing.T) {
	setup{brokerB: true}.play(t, "9s", "0s partition node: broker-a", "0s send").want(event.Sent, outcome+"@{s}", "ERROR:1:10002@3")
}

func TestSEND3_TheCapSparesTheLastAttemptAndIsAbsentIn49(t *testing.T) {
	for v4, want := range map[bool]string{false: "0 501 1002", true: "0"} {
		setup{v4: v4, shop: "sendMsgMaxTimeoutPerRequest: 500"}.play(t, "9s", "0s partition node: broker-a", "0s send").
			want(event.Sending, "{ms}", want).want(event.Sent, "{s}", "3")
	}
}

func TestSEND4_BusyIsRetriedButNotIn49AndIllegalNever(t *testing.T) {
	setup{broker: busy, brokerB: true}.play(t, "9s", "0s send").want(event.Sent, outcome, "SEND_OK:2:0")
	setup{broker: busy, brokerB: true, v4: true}.play(t, "9s", "0s send").want(event.Sent, outcome, "ERROR:1:2")
	setup{brokerB: true}.play(t, "9s", "0s send delay: 4d").want(event.Sent, outcome, "ERROR:1:13")
}

func TestSEND5_AnEarlierResultBeatsALaterError(t *testing.T) {
	setup{v4: true, broker: "brokerRole: SYNC_MASTER", brokerB: true, shop: "retryAnotherBrokerWhenNotStoreOK: true, retryTimesWhenSendFailed: 1"}.
		play(t, "9s", "0s kill node: broker-b", "1s send").want(event.Sent, "{status}:{attempts}:{broker}", "SLAVE_NOT_AVAILABLE:2:broker-a")
}

func TestSEND6_AsyncRetriesOnlyTransportFailuresAndKeepsItsQueueId(t *testing.T) {
	setup{broker: busy, brokerB: true}.play(t, "9s", "0s send mode: async").want(event.Sent, outcome, "ERROR:1:2")
	setup{topic: "queues: 4", brokerB: true}.play(t, "9s", "0s send count: 2", "1s kill node: broker-a", "2s send mode: async").
		want(event.Sending, "{broker}:{queue}", "broker-a:0 broker-a:1 broker-a:2 broker-b:2")
	setup{}.play(t, "9s", "0s send mode: async, count: 3").want(event.Sending, "{ms}", "0 0 0")
}

func TestSEND6_OnlyIn49IsAnAsyncRetryTriedWithNoBudget(t *testing.T) {
	setup{}.play(t, "9s", "0s drop kind: send", "0s send mode: async").want(event.Sent, outcome, "ERROR:1:10002")
	r := setup{v4: true}.play(t, "9s", "0s drop kind: send", "0s send mode: async").want(event.Sent, "{status}", "ERROR")
	same(t, "tried again", r.of(event.Sent)[0].Attempts > 1, true)
}

func TestSEND7_RoundRobinCoversTheWritableBrokers(t *testing.T) {
	setup{topic: "queues: 2", brokerB: true}.play(t, "9s", "0s send count: 5").
		want(event.Stored, "{broker}:{queue}", "broker-a:0 broker-a:1 broker-b:0 broker-b:1 broker-a:0")
	setup{broker: "brokerPermission: 4", brokerB: true}.play(t, "9s", "0s send count: 2").want(event.Stored, "{broker}", "broker-b broker-b")
}

func TestSEND8_RetryMovesToTheNextBroker(t *testing.T) {
	s := setup{topic: "queues: 4", brokerB: true}
	s.play(t, "9s", killA, "0s kill node: broker-b", "1s send").want(event.Sending, "{broker}", "broker-a broker-b broker-a")
	// The next message remembers nothing.
	setup{brokerB: true}.play(t, "9s", killA, "1s send count: 2").want(event.Sent, "{attempts}:{broker}", "2:broker-b 2:broker-b")
}

func TestSEND9_SEND10_LatencyBenchesABroker(t *testing.T) {
	const tolerant = "sendLatencyFaultEnable: true, " + patient
	for flush, want := range map[string][2]int64{
		"500ms": {0, 0}, "600ms": {2, 30}, "1s": {2, 60}, "2s": {5, 120}, "3s": {6, 180}, "5s": {10, 180}, "15s": {30, 600},
	} {
		for i, v4 := range []bool{false, true} {
			var seconds int64
			for _, e := range (setup{v4: v4, broker: syncDisk + "syncFlushTimeout: 1m, diskLatency: " + flush, shop: tolerant}).play(t, "1m", "0s send").of(event.Benched) {
				seconds += (e.Due - e.T) / 1000
			}
			same(t, "bench after "+flush, seconds, want[i])
		}
	}
	// An error benches for 10 s, or in 4.9 for 10 min.
	for v4, want := range map[bool]string{false: "2 1 2", true: "2 1 1"} {
		setup{v4: v4, brokerB: true, shop: tolerant}.play(t, "20s", killA, "1s send", "10s send", "12s send").want(event.Sent, "{attempts}", want)
	}
}

func TestSEND11_AChosenQueueHasNoFailover(t *testing.T) {
	setup{brokerB: true}.play(t, "9s", killA, "1s send shardingKey: 0", "2s send broker: broker-a, queue: 0", "3s send shardingKey: 0, mode: async").
		want(event.Sent, "{status}:{attempts}", "ERROR:1 ERROR:1 ERROR:3").want(event.Stored, "{broker}", "")
}

func TestSEND14_SEND15_ABatchRetriesWholeAndItsMembersKeepTheirIds(t *testing.T) {
	r := setup{brokerB: true}.play(t, "9s", killA, "1s send batch: 2").want(event.Stored, "{broker}@{offset}", "broker-b@0 broker-b@1")
	same(t, "ids differ", r.of(event.Delivered)[0].MsgID != r.of(event.Delivered)[1].MsgID, true)
}

func TestLIMIT1_LIMIT2_LIMIT5_Refusals(t *testing.T) {
	for fields, want := range map[string]string{
		"bodySize: 4194304":          "SEND_OK:1:0",
		"bodySize: 4194305":          "ERROR:0:13",
		`body: ""`:                   "ERROR:0:13",
		"properties: {TAGS: a}":      "ERROR:0:0",
		`properties: {a: " "}`:       "ERROR:0:0",
		`topic: "a b"`:               "ERROR:0:0",
		"topic: SCHEDULE_TOPIC_XXXX": "ERROR:0:16",
		"properties: {a: " + strings.Repeat("x", 32767) + "}": "ERROR:1:13",
	} {
		setup{}.play(t, "1s", "0s send "+fields).want(event.Sent, outcome, want)
	}
}

func TestSTATUS1_STATUS2_STATUS3_STATUS4_HA3_AllFourStatuses(t *testing.T) {
	const slowDisk, slowCopy, noSlave = "diskLatency: 9s, ", "replicaLatency: 9s, ", "brokerRole: SYNC_MASTER, inSyncReplicas: 2"
	for _, c := range []struct{ broker, in53, in49 string }{
		{"slave: true, " + slowDisk + slowCopy, "SEND_OK@0", "SEND_OK@0"},
		{syncDisk + "diskLatency: 2s", "SEND_OK@2", "SEND_OK@2"},
		{syncDisk + slowDisk, "FLUSH_DISK_TIMEOUT@5", "FLUSH_DISK_TIMEOUT@5"},
		{syncRole + slowCopy, "SEND_OK@0", "FLUSH_SLAVE_TIMEOUT@3"},
		{syncCopy + "replicaLatency: 2s", "SEND_OK@2", "SEND_OK@2"},
		{syncCopy + slowCopy, "FLUSH_SLAVE_TIMEOUT@3", "FLUSH_SLAVE_TIMEOUT@3"},
		{noSlave, "FLUSH_SLAVE_TIMEOUT@3", "SLAVE_NOT_AVAILABLE@0"},
		{syncDisk + syncCopy + slowDisk + slowCopy, "FLUSH_SLAVE_TIMEOUT@5", "FLUSH_SLAVE_TIMEOUT@5"}, // STATUS-5
	} {
		for v4, want := range map[bool]string{false: c.in53, true: c.in49} {
			setup{v4: v4, broker: c.broker, shop: patient}.play(t, "20s", "0s send").want(event.Sent, "{status}@{s}", want).wantTallies("done 1")
		}
	}
}

func TestSTATUS4_In49TheStatusFollowsTheSlave(t *testing.T) {
	setup{v4: true, broker: syncRole}.play(t, "1m", "0s send", "1s kill node: broker-a-s", "2s send", "3s start node: broker-a-s", "9s send").
		want(event.Sent, "{status}", "SEND_OK SLAVE_NOT_AVAILABLE SEND_OK")
}

func TestSTATUS5_ADefaultClientSeesATimeoutInstead(t *testing.T) {
	for _, broker := range []string{syncDisk + "diskLatency: 9s", syncCopy + "replicaLatency: 9s"} {
		setup{broker: broker}.play(t, "20s", "0s send").want(event.Sent, outcome, "ERROR:1:10002").wantTallies("done 1")
	}
}

func TestSTATUS6_RetryingANonOKStatusStoresADuplicate(t *testing.T) {
	s := setup{v4: true, broker: "brokerRole: SYNC_MASTER", brokerB: true, shop: "retryAnotherBrokerWhenNotStoreOK: true"}
	s.play(t, "9s", "0s send").want(event.Stored, "{broker}", "broker-a broker-b").want(event.Sent, outcome, "SEND_OK:2:0")
	for _, fields := range []string{"mode: async", "shardingKey: 0"} {
		s.play(t, "9s", "0s send "+fields).want(event.Sent, outcome, "SLAVE_NOT_AVAILABLE:1:0")
	}
}

func TestOutboxSurvivesAsItsPlaceAllows(t *testing.T) {
	// A file's buffer is written back after 10 s, or on a clean stop.
	for ending, want := range map[string]string{
		"5s stop": "disk database", "5s kill": "database", "5s power-loss": "database",
		"20s kill": "disk database", "20s power-loss": "disk database", "20s disk-loss": "database",
	} {
		var survived []string
		for _, place := range []string{"none", "memory", "disk", "database"} {
			r := setup{broker: busy, shop: "outboxEvery: 30s, outbox: " + place}.play(t, "2m",
				"0s send", ending+" node: shop", "21s set node: broker-a, busy: false", "22s start node: shop")
			if r.tally("group", "billing", "done") == 1 {
				survived = append(survived, place)
			}
		}
		same(t, "after "+ending, strings.Join(survived, " "), want)
	}
}

func TestSTORE7_OnlyAnOutboxInMemoryKeepsTheMsgId(t *testing.T) {
	for place, want := range map[string]string{"memory": "deliveries 2, duplicates 1", "database": "deliveries 2, duplicates 0"} {
		setup{shop: "outbox: " + place}.play(t, "9s", "0s drop kind: send, reply: true", "0s send", "5s resend-outbox producer: shop").wantTallies(want)
	}
}

func TestOutboxSavesANonOKStatusOnlyIfAsked(t *testing.T) {
	for saves, want := range map[string]int64{"failed": 0, "not-ok": 1} {
		r := setup{v4: true, broker: "brokerRole: SYNC_MASTER", shop: "outbox: memory, outboxSaves: " + saves}.play(t, "9s", "0s send")
		same(t, saves, r.tally("producer", "shop", "outbox"), want)
	}
}

func TestLIMIT6_ATimerInABatchIsIgnored(t *testing.T) {
	setup{}.play(t, "1m", "0s send batch: 2, delay: 5s").want(event.Delivered, "{s}", "0 0")
}

func TestRETRY8_AProducersSendToARetryTopicHasTheGroupsLimit(t *testing.T) {
	for _, v4 := range []bool{false, true} {
		setup{v4: v4}.play(t, "5s", `0s send topic: "%RETRY%billing"`).wantTallies("done 1, dead 0")
	}
}
