package live_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/scenario"
)

func (p *program) sendMany(count int) {
	for n := range count {
		p.send("orders", fmt.Sprint("k", n))
	}
}

// beat is a heartbeat of a consumer that was already running, and so does not ask where to start.
func (p *program) beat(said live.Consumer, version int64) *program {
	said.Group, said.Subscriptions = "billing", []live.Subscription{{Subscription: scenario.Subscription{Topic: "orders"}, Version: version}}
	p.call(func(answer func(live.Reply)) {
		p.conn.Heartbeat(live.Heartbeat{ClientID: p.id, Consumers: []live.Consumer{said}}, answer)
	})
	return p
}

// outcome is a pull's code and the offset that it leads to.
func outcome(reply *live.Reply) string {
	result, _ := reply.Body.(live.PullResult)
	return fmt.Sprint(reply.Code, " to ", result.Next)
}

func (l lab) committed() int64 {
	offset, _ := l.Offset("billing", "orders", 0)
	return offset
}

func TestAStaleOffsetIsNeitherReadFromNorCommitted(t *testing.T) {
	for _, stored := range []int{0, 8, 40, 100} {
		l := open(t, 0)
		p := l.connect("a")
		p.sendMany(stored)
		p.commit("orders", 40) // before its first heartbeat
		p.beat(live.Consumer{}, epoch)
		l.same("the pull", outcome(p.pull("orders", 40)), "21 to 0")
		l.same("again, as if the reply was lost", outcome(p.pull("orders", 40)), "21 to 0")
		p.commit("orders", 40)
		l.same("committed", l.committed(), 0)
		l.same("told", l.count(event.OffsetMoved), 1)
		before := p.rebalances
		l.wait(11 * time.Second)
		l.same("calls to rebalance, once a client has dropped the queue", p.rebalances-before, 1)
	}
}

func TestAnOffsetThatWasGivenOutHoldsOnANewConnection(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a").subscribe("orders", "*")
	p.sendMany(100)
	p.pull("orders", 0)
	p.conn.Close()
	p = l.connect("a").beat(live.Consumer{}, epoch)
	p.commit("orders", 20)
	l.same("the pull", outcome(p.pull("orders", 32)), "0 to 64")
	l.same("a stale one goes to the group's offset", outcome(p.pull("orders", 70)), "21 to 20")
}

func TestEachBroadcastMemberIsJudgedByItsOwnOffsets(t *testing.T) {
	l := open(t, 0)
	join := func(id string) *program { return l.connect(id).beat(live.Consumer{Broadcast: true}, epoch) }
	one, other, late := join("one"), join("other"), join("late")
	one.sendMany(100)
	one.pull("orders", 0)
	one.pull("orders", 32)
	l.same("below what another has read", outcome(other.pull("orders", 40)), "20 to 0")
	late.conn.LookedUp("orders", 0, 90)
	l.same("one that asked for the end", outcome(late.pull("orders", 90)), "0 to 100")
	one.conn.Close()
	l.same("one that starts again from its file", outcome(join("one").pull("orders", 40)), "0 to 72")
}

func TestAPullConsumerMayChooseItsOffsetUnlessItIsOlderThanTheBroker(t *testing.T) {
	for version, want := range map[int64]string{
		0: "0 to 72", epoch: "0 to 72", epoch * 1e6: "0 to 72", epoch - 1: "21 to 0", (epoch - 1) * 1e6: "21 to 0",
	} {
		l := open(t, 0)
		p := l.connect("a").beat(live.Consumer{Pulls: true}, version)
		p.sendMany(100)
		l.same(fmt.Sprint("version ", version), outcome(p.pull("orders", 40)), want)
		l.same("if it insists", outcome(p.pull("orders", 40)), "0 to 72")
	}
}

func TestTheOffsetsOfADeletedTopicAreStale(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a").subscribe("orders", "*")
	p.sendMany(10)
	p.pull("orders", 0)
	l.DeleteTopic("orders")
	p.sendMany(20)
	l.same("the pull", outcome(p.pull("orders", 10)), "21 to 0")
}

func TestARebalanceAfterAResetFindsTheMembers(t *testing.T) {
	old, l := open(t, 0), open(t, 0)
	p := old.connect("one").subscribe("orders", "*")
	p.lab, p.conn = l, p.conn.MoveTo(l.Broker)
	var members any
	p.conn.ListConsumers("billing", func(reply live.Reply) { members = reply.Body })
	l.same("members", members, "[one]")
}

func TestAGroupRejoinsAfterAResetWithoutAHeartbeat(t *testing.T) {
	old, l := open(t, 0), open(t, 0)
	one, other := old.connect("one").subscribe("orders", "*"), old.connect("other").subscribe("orders", "*")
	for _, p := range []*program{one, other} {
		p.lab, p.conn = l, p.conn.MoveTo(l.Broker)
	}
	l.same("groups before any pull", l.Groups(), "[]")
	one.sendMany(3)
	l.same("the pull", outcome(one.pull("orders", 0)), "0 to 3")
	online, _ := l.Online("billing")
	l.same("members", online.ClientIDs, "[one other]")
}
