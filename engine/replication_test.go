package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
)

// These follow DefaultHAConnection, DefaultHAClient, GroupTransferService and SlaveSynchronize of RocketMQ 5.3.3.

const copyBack = " copy-from-slave broker: broker-a"

// afterLoss is a script in which the master loses old-1 and old-2, which its slave has and nobody has read.
func afterLoss(ending string, then ...string) []string {
	return append([]string{"0s stop node: billing-1", `1s send key: "old-{n}", count: 2`, "2s " + ending + " node: broker-a"}, then...)
}

func (r *run) warnings() string {
	var codes []string
	for _, w := range r.Warnings() {
		codes = append(codes, strings.TrimPrefix(w.Code, "warning."))
	}
	return strings.Join(codes, " ")
}

func TestHA4_AMasterGetsNothingBackFromItsSlave(t *testing.T) {
	for _, ending := range []string{"disk-loss", "power-loss"} {
		for _, v4 := range []bool{false, true} {
			r := setup{v4: v4, broker: syncCopy}.play(t, "5m", afterLoss(ending, "5s start node: broker-a", "6s start node: billing-1", "1m send key: new-1")...)
			r.want(event.Delivered, "{key}@{offset}", "new-1@0").want(event.ReplicaMismatch, "{reason}:{count}", "slave-ahead:2 diverged:2")
			same(t, "why", r.cause("old-1"), "unhandled.on-slave.diverged")
			same(t, "warnings", r.warnings(), "on-slave.diverged")
		}
	}
}

func TestHA3_ASlaveThatIsAheadSeemsToHaveEveryNewRecord(t *testing.T) {
	// A real copy would take 20 s, and so time out. The third record is the first to end beyond the slave's log.
	script := afterLoss("disk-loss", "5s start node: broker-a", "6s set node: broker-a, replicaLatency: 20s", `10s send key: "new-{n}", count: 3, every: 1s`)
	r := setup{broker: syncCopy, shop: "sendMsgTimeout: 10s"}.play(t, "1m", append(script, "50s disk-loss node: broker-a")...)
	same(t, "statuses", r.of(event.Sent)[2:].show("{status}"), "SEND_OK SEND_OK FLUSH_SLAVE_TIMEOUT")
	same(t, "a second loss", r.of(event.Lost)[2:].show("{key}:{result}"), "new-1:gone new-2:gone new-3:on-slave")
	same(t, "why", r.cause("new-1"), "unhandled.lost.diverged")
}

func TestHA4_ASlaveCannotReadOnFromTheMiddleOfARecord(t *testing.T) {
	script := afterLoss("disk-loss", "5s start node: broker-a", "10s send key: big, bodySize: 1KiB", "11s send key: next")
	r := setup{broker: syncCopy}.play(t, "1m", script...).want(event.Sent, "{status}", "SEND_OK SEND_OK SEND_OK SEND_OK")
	r.want(event.ReplicaMismatch, "{reason}", "slave-ahead diverged unreadable")
	same(t, "records on the slave", r.View().Brokers[0].Slave.Records, 2)

	// With an empty disk, the slave copies the master's log from the start.
	r = setup{broker: syncCopy}.play(t, "1m", append(script, "20s disk-loss node: broker-a-s", "21s start node: broker-a-s")...)
	slave := r.View().Brokers[0].Slave
	same(t, "apart from the master", slave.Behind+int64(slave.Stranded), 0)
	same(t, "lost for good", r.tally("topic", "orders", "lost"), 2)
}

func TestACopyFromTheSlaveBringsTheRecordsBack(t *testing.T) {
	for _, ending := range []string{"disk-loss", "power-loss"} {
		for _, before := range [][]string{nil, {"3s start node: broker-a", "4s stop node: broker-a"}, {"3s kill node: broker-a-s", "8s start node: broker-a-s"}} {
			script := slices.Concat(afterLoss(ending, before...), []string{"5s" + copyBack, "6s power-loss node: broker-a", "7s start node: broker-a", "9s start node: billing-1", "1m send key: new-1"})
			r := setup{broker: syncCopy}.play(t, "5m", script...).want(event.CopiedBack, "{key}", "old-1 old-2")
			r.want(event.Delivered, "{key}@{offset}", "old-1@0 old-2@1 new-1@2")
			same(t, "warnings", r.warnings(), "")
			same(t, "records on the slave", r.View().Brokers[0].Slave.Records, 3)
		}
	}
}

func TestHA4_ACopyBringsTheOffsetsThatTheSlaveLastFetched(t *testing.T) {
	setup{broker: syncCopy}.play(t, "5m", "1s send key: early", "70s send key: late", "80s stop node: billing-1",
		"81s disk-loss node: broker-a", "82s"+copyBack, "83s start node: broker-a", "84s start node: billing-1").
		want(event.Delivered, "{key}", "early late late")
}

func TestTimersAfterALoss(t *testing.T) {
	fired := []string{"1s send key: old, delay: 2s", "5s power-loss node: broker-a"}
	r := setup{broker: syncCopy}.play(t, "2m", append(fired, "6s"+copyBack, "7s start node: broker-a")...)
	same(t, "one that fired before the copy", r.of(event.Stored).on("orders").show("{key}"), "old")
	r = setup{broker: syncCopy}.play(t, "2m", append(fired, "6s start node: broker-a", "7s send key: new, delay: 30s", "8s restart node: broker-a")...)
	same(t, "a new one at the same position", r.of(event.Stored).on("orders").show("{key}"), "old new")
}

func TestACopyFromTheSlaveIsRefusedWithItsReason(t *testing.T) {
	for want, c := range map[string]struct {
		broker string
		script []string
	}{
		// The slave's oldest files have expired, so the new record lies before all of its own.
		"logs-diverged, after retention": {syncCopy + "mappedFileSizeCommitLog: 1024, fileReservedTime: 1s, deleteWhen: 0", []string{
			"0s send bodySize: 500, count: 3", "20s disk-loss node: broker-a", "21s start node: broker-a", "22s send", "23s stop node: broker-a",
		}},
		"no-slave":        {"", afterLoss("disk-loss")},
		"nothing-to-copy": {syncCopy, afterLoss("disk-loss", "3s"+copyBack)},
		"master-up":       {syncCopy, afterLoss("disk-loss", "3s start node: broker-a")},
		"logs-diverged":   {syncCopy, afterLoss("disk-loss", "3s start node: broker-a", "4s send", "5s stop node: broker-a")},
	} {
		var refusal *scenario.Error
		err := setup{broker: c.broker}.start(t, c.script...).until(30_000).try("{op: copy-from-slave, broker: broker-a}")
		if !errors.As(err, &refusal) || refusal.Code != strings.Split(want, ",")[0] {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
