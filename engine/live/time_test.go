package live_test

import (
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/view"
)

func TestALongPollKeepsToWallTime(t *testing.T) {
	l := open(t, 0)
	held := l.connect("a").subscribe("orders", "*").pull("orders", 0)
	l.do("{op: advance, by: 30d}")
	l.wait(14 * time.Second)
	l.same("after a skip, and 14 s", held.Code, noAnswer)
	l.wait(6 * time.Second)
	l.same("after the next sweep", held.Code, 19)
	l.do("{op: advance, by: 30d}") // beyond the end of a simulated world's clock
}

func TestAMemberIsEvictedByWallTimeAlone(t *testing.T) {
	l := open(t, 0)
	l.connect("a").subscribe("orders", "*")
	l.do("{op: advance, by: 5h}")
	online, _ := l.Online("billing")
	l.same("after a skip", online.ClientIDs, "[a]")
	_, waits := l.world.NextWait()
	l.same("a wait that skipping would not shorten", waits, false)
	l.wait(131 * time.Second)
	online, _ = l.Online("billing")
	l.same("after its silence", online.ClientIDs, "[]")
}

func TestALeaseKeepsToWallTime(t *testing.T) {
	l := open(t, 0)
	granted := func(p *program) int {
		return len(l.call(func(answer func(live.Reply)) {
			p.conn.Lock("billing", p.id, []view.QueueID{l.QueueID("orders", 0)}, answer)
		}).Body.([]view.QueueID))
	}
	a, b := l.connect("a").subscribe("orders", "*"), l.connect("b").subscribe("orders", "*")
	l.same("the first to ask", granted(a), 1)
	l.do("{op: advance, by: 1h}")
	l.wait(60 * time.Second)
	l.same("within the lease", granted(b), 0)
	l.wait(time.Second)
	l.same("after it", granted(b), 1)
}

func TestAProducerThatNeverAnswersGetsFifteenChecks(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a")
	p.send("orders", "k", "TRAN_MSG", "true", "PGROUP", "shop")
	l.do("{op: advance, by: 1h}")
	l.same("checks in one skip", len(p.checks), 1)
	for range 20 {
		l.wait(3 * time.Second)
		l.do("{op: advance, by: 30s}")
	}
	l.same("checks", len(p.checks), 15)
	l.same("why", l.why("k"), "[unhandled.given-up]")
}

func TestAMemberIsHurriedWhenItsTopicAppears(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a").subscribe("refunds", "*")
	p.send("refunds", "k")
	before := p.rebalances
	l.wait(3 * time.Second)
	l.same("rebalances", p.rebalances-before, 3)
}

func TestAGroupThatHeartbeatsLeaveOutIsDropped(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a").subscribe("orders", "*")
	for _, want := range []string{"up", "stopped"} {
		l.wait(61 * time.Second)
		l.call(func(answer func(live.Reply)) { p.conn.Heartbeat(live.Heartbeat{ClientID: "a"}, answer) })
		l.same("status", l.world.View().Groups[0].Members[0].Status, want)
	}
}
