package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

func TestARefusedCommandChangesNothing(t *testing.T) {
	s := setup{billing: withSpare + failing, producers: "{name: till, stopped: true}"}
	for _, command := range []string{
		"{op: start, node: shop}", "{op: kill, node: billing-2}", "{op: drain, node: shop}", "{op: kill, node: nobody}",
		"{op: send, producer: till, topic: fresh}", "{op: send, count: 250000}", "{op: send-orders, producer: till}",
		"{op: resend, group: billing}", "{op: resend-outbox, producer: shop}", "{op: checkout}", "{op: miss-cron}",
		"{op: set, topic: nothing, queues: 2}", "{op: set, node: shop, sendMsgTimeout: 1s, pullBatchSize: 2}",
		"{op: add, group: billing}", "{op: add, producer: billing-1}", "{op: add, broker: shop, slave: true}",
		"{op: reset-offset, group: billing, topic: nothing, to: first}", "{op: advance, by: 30d}", "{op: remove, node: broker-a}",
	} {
		r, untouched := s.start(t, "0s send").until(5000), s.start(t, "0s send").until(5000)
		var refusal *scenario.Error
		if err := r.try(command); !errors.As(err, &refusal) || refusal.Message == "" {
			t.Errorf("%s: got %v, want a refusal with a reason", command, err)
		}
		for _, world := range []*run{r, untouched} {
			world.do("{op: send}").until(60_000)
		}
		if !reflect.DeepEqual(r.events, untouched.events) || !reflect.DeepEqual(r.View(), untouched.View()) || !reflect.DeepEqual(r.Scenario(), untouched.Scenario()) {
			t.Errorf("%s changed the world", command)
		}
	}
}

func TestNextWaitNamesWhatWillHappenNext(t *testing.T) {
	const send = "0s send"
	for _, c := range []struct {
		setup
		script []string
		kind   view.WaitKind
		second int64
	}{
		{setup{}, []string{"1m send"}, view.WaitScript, 60},
		{setup{billing: failing}, []string{send}, view.WaitDelay, 10},
		{setup{}, []string{"0s send delay: 7m"}, view.WaitTimer, 420},
		{setup{billing: "handler: {takes: 9s}"}, []string{send}, view.WaitHandler, 9},
		{setup{billing: hangsOnce}, []string{send}, view.WaitSweep, 1800},
		{setup{billing: orderly + failing}, []string{send}, view.WaitSuspend, 3},
		{setup{billing: orderly + twoMembers}, []string{"0s kill node: billing-1"}, view.WaitLease, 60},
		{setup{billing: twoMembers}, []string{"0s partition node: billing-1"}, view.WaitEviction, 130},
		{setup{}, []string{"0s set topic: orders, queues: 2"}, view.WaitRoute, 30},
		{setup{}, []string{"0s drop kind: send", send}, view.WaitTimeout, 3},
		{setup{}, []string{"0s link node: shop, latency: 2700ms", send}, view.WaitNetwork, 2},
		{setup{broker: syncDisk + "diskLatency: 4s", shop: patient}, []string{send}, view.WaitFlush, 4},
		{setup{broker: syncCopy + "replicaLatency: 2800ms"}, []string{send}, view.WaitReplica, 2},
		{setup{}, []string{"0s send transaction: {takes: 5s}"}, view.WaitLocalTx, 5},
		{setup{}, []string{"0s send transaction: unknown"}, view.WaitCheck, 30},
		{setup{broker: busy, shop: "outbox: memory, outboxEvery: 1m"}, []string{send}, view.WaitOutbox, 60},
		{setup{app: "cronEvery: 10m"}, []string{"0s order key: a"}, view.WaitCron, 600},
		{setup{app: "services: [mail]"}, []string{"0s kill node: mail", "0s checkout"}, view.WaitCheckout, 30},
		{setup{}, []string{send}, view.WaitOffsetReport, 5},
	} {
		wait, _ := c.start(t, c.script...).until(2500).NextWait()
		same(t, fmt.Sprint(c.script), fmt.Sprint(wait.Kind, " at ", wait.Due/1000), fmt.Sprint(c.kind, " at ", c.second))
	}
	if wait, found := (setup{}).start(t, send).until(60_000).NextWait(); found {
		t.Errorf("a settled world waits for %+v", wait)
	}
}

func TestACallThatOnlyItsNumberMakesWrongIsRefusedInItsTurn(t *testing.T) {
	// The first and the last are within 30 days, but 0.9d is longer than 0.10d.
	r := setup{}.start(t, `0s send count: 10, delay: "0.{n}d700h"`).until(1000)
	r.want(event.Refused, "{reason}", "too-high")
	same(t, "sent", r.tally("producer", "shop", "sent"), 9)
}

func TestACommandBuiltInGoDoesWhatItsTextWould(t *testing.T) {
	for text, command := range map[string]scenario.Command{
		"{op: set, topic: orders, queues: 2}":                          scenario.Set{Topic: "orders", Settings: scenario.Patch{"queues": 2}},
		"{op: set, topic: orders, perm: 4}":                            scenario.Set{Topic: "orders", Settings: scenario.Patch{"perm": int64(4)}},
		"{op: restart, node: broker-a}":                                scenario.Lifecycle{Action: "Restart", Node: "broker-a"},
		"{op: drop, kind: send}":                                       scenario.Drop{Kind: "SEND"},
		"{op: send, transaction: commit}":                              scenario.Send{Transaction: &scenario.Transaction{Local: "COMMIT"}},
		"{op: reset-offset, group: billing, topic: orders, to: first}": scenario.ResetOffset{Group: "billing", Topic: "orders", To: "FIRST"},
	} {
		story := func(give func(r *run)) string {
			r := setup{}.start(t, "0s send", "40s send count: 2").until(1000)
			give(r)
			return r.until(60_000).events.show("{kind}:{reason}:{queue}")
		}
		want := story(func(r *run) { r.do(text) })
		same(t, "done: "+text, story(func(r *run) { same(t, "error", r.Do(command), nil) }), want)
		same(t, "scheduled: "+text, story(func(r *run) { r.Schedule([]scenario.Line{{At: time.Second, Command: command}}) }), want)
	}
}

func TestASettingThatRestartsAMemberDoesNotUndoItsDrain(t *testing.T) {
	for op, up := range map[string]bool{"stop": false, "restart": true} {
		r := setup{billing: "awaitTerminationMillisWhenShutdown: 1m, handler: {takes: 30s}"}.play(t, "2m",
			"0s send", "1s "+op+" node: billing-1", "2s set group: billing, listener: orderly")
		same(t, "up after "+op, r.View().Groups[0].Members[0].Status == "up", up)
	}
}
