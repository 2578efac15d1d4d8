package broker

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

func (r *rig) sendHalf(properties ...string) *message.Record {
	r.send(append(properties, message.Transactional, "true", message.ProducerGroup, "shop")...)
	return r.lastStored()
}

func (r *rig) decide(half *message.Record, verdict string) {
	r.oneway(protocol.EndTransaction{Half: half, Verdict: verdict})
}

// checks lists the seconds at which the broker has asked about a half message.
func (r *rig) checks() (seconds []int64) {
	for _, e := range r.events {
		if e.Kind == event.Checking {
			seconds = append(seconds, e.T/second)
		}
	}
	return seconds
}

func TestTX1_AHalfMessageIsHiddenUntilItIsCommitted(t *testing.T) {
	for verdict, visible := range map[string]string{event.ResultCommit: "1", event.ResultRollback: "0"} {
		r := setup{}.start(t)
		half := r.sendHalf()
		r.want("before the verdict", "RMQ_SYS_TRANS_HALF_TOPIC 0", half.Topic, r.count("orders"))
		r.decide(half, verdict)
		r.wait(5 * minute)
		r.want("records, marks and checks", visible+" 1 []", r.count("orders"), r.count("RMQ_SYS_TRANS_OP_HALF_TOPIC"), r.checks())
	}
}

func TestTX3_TwoCommitsDeliverTwice(t *testing.T) {
	r := setup{}.start(t)
	half := r.sendHalf()
	r.decide(half, event.ResultCommit)
	r.decide(half, event.ResultCommit)
	r.want("records", "2", r.count("orders"))
}

func TestTX4_APassAsksOnlyAboutHalvesOlderThanSixSeconds(t *testing.T) {
	for _, c := range []struct {
		v4     bool
		sent   int64
		checks string
	}{{false, 23 * second, "[30 60]"}, {false, 25 * second, "[60]"}, {true, 23 * second, "[60]"}} {
		r := setup{v4: c.v4}.start(t)
		r.until(c.sent)
		r.sendHalf()
		r.until(61 * second)
		r.want("checks", c.checks, r.checks())
	}
}

func TestTX5_AnyProducerOfTheGroupIsAsked(t *testing.T) {
	r := setup{}.start(t)
	r.sendHalf()
	r.port.Close(false)
	other := r.connect("c2")
	other.ask(protocol.Heartbeat{ClientID: "c2", ProducerGroup: "shop"})
	r.until(31 * second)
	r.want("checks that reached the other producer", "1", len(other.received))
}

func TestTX6_FifteenChecksAreUsedUpEvenWithNobodyToAsk(t *testing.T) {
	r := setup{}.start(t)
	r.sendHalf()
	r.port.Close(false)
	r.wait(hour)
	r.want("checks, given up, and delivered", "15 1 0", len(r.checks()), r.count("TRANS_CHECK_MAX_TIME_TOPIC"), r.count("orders"))
}

func TestTX7_AVerdictAfterTheMessagesOwnImmunityIsRefusedButNotIn49(t *testing.T) {
	for v4, visible := range map[bool]string{false: "0", true: "1"} {
		r := setup{v4: v4}.start(t)
		half := r.sendHalf(message.CheckImmunity, "10")
		r.wait(11 * second)
		r.decide(half, event.ResultCommit)
		r.want("records", visible, r.count("orders"))
	}
}
