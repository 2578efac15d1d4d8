package live_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/live"
)

func (p *program) fill() (sent int64) {
	for ; sent < 10_000 && p.send("orders", "k"+strconv.FormatInt(sent, 10)).Code == 0; sent++ {
	}
	return sent
}

func TestAFullBrokerDropsOnlyWhatIsConsumed(t *testing.T) {
	l := open(t, 1<<20)
	p := l.connect("a").subscribe("orders", "*")
	p.send("orders", "delayed", "DELAY", "18")
	p.send("unread", "nobody reads it")
	sent := p.fill()
	l.same("between 300 and 400 fit", sent > 300 && sent < 400, true)
	l.same("the refusal", p.send("orders", "more").Code, 14)
	l.same("a simulated send", l.try("{op: send, topic: orders}"), "live-full")
	l.same("a retry, which it must take to drain", p.sendBack(records(p.pull("orders", 0))[0]).Code, 0)

	p.commit("orders", 20)
	l.wait(time.Second)
	l.same("once some are consumed", p.send("orders", "more").Code, 0)
	l.same("the queue", []int64{l.Queue("orders", 0).Min, l.Queue("orders", 0).Max()}, []int64{20, sent + 1})
	l.same("a pull of what was dropped", p.pull("orders", 0).Code, 21)
	l.same("unread", len(l.Records("unread")), 1)
	l.do("{op: advance, by: 2h}")
	l.same("the retry", len(l.Records("%RETRY%billing")), 1)
	l.same("the delayed message", l.Records("orders")[sent+1-20].Label().Key, "delayed")
}

func TestSteadyTrafficOutrunsTheBoundWithExactTallies(t *testing.T) {
	const messages = 3 * limit.Journeys
	l := open(t, 1<<20)
	p := l.connect("a").subscribe("orders", "*")
	for n := range int64(messages) {
		l.same("the send", p.send("orders", "k"+strconv.FormatInt(n, 10)).Code, 0)
		p.pull("orders", n)
		p.commit("orders", n+1)
	}
	l.same("done", l.world.View().Groups[0].Tally.Done, messages)
	l.same("fewer than 400 kept", len(l.Records("orders")) < 400, true)
	_, known := l.world.Journey(1)
	l.same("the first message's story", known, false)
}

func TestKeepingLittleDropsWhatIsConsumedAndRefusesNothing(t *testing.T) {
	const backlog = 1000 // 1 MiB holds fewer than 400
	l := openWith(t, live.Options{Keep: 1 << 20})
	p := l.connect("a").subscribe("orders", "*")
	for range backlog {
		l.same("a send", p.send("orders", "k").Code, 0)
	}
	l.same("unread", len(l.Records("orders")), backlog)
	for n := int64(backlog); n < 2*backlog; n++ {
		p.commit("orders", n)
		p.send("orders", "k")
	}
	kept := len(l.Records("orders"))
	l.same("once they are read, between 200 and 400 stay", kept > 200 && kept < 400, true)
}

func TestTopicsGroupsClientsAndPullsAreBounded(t *testing.T) {
	l := open(t, 0)
	p := l.connect("a").subscribe("orders", "*")
	accepted := func(code func(name string) int) (n int) {
		for ; n < 20_000 && code("n"+strconv.Itoa(n)) <= 0; n++ {
		}
		return n
	}
	l.same("pulls", accepted(func(string) int { return p.pull("orders", 0).Code }), limit.LivePulls)
	l.same("topics", 1+accepted(func(name string) int { return p.send(name, "k").Code }), limit.LiveTopics)
	l.same("groups", 1+accepted(func(name string) int { return l.SetGroup(name, live.GroupConfig{}).Code }), limit.LiveGroups)
	running := []string{"shop"}
	beat := func(name string) int {
		running = append(running, name)
		return l.call(func(answer func(live.Reply)) {
			p.conn.Heartbeat(live.Heartbeat{ClientID: "a", Producers: running}, answer)
		}).Code
	}
	l.same("clients", 2+accepted(beat), limit.LiveClients)
	p.conn.Unregister("n0", "")
	running = nil
	l.same("one more, in the place of one that left", beat("late"), 0)
	var hit []any
	for _, h := range l.LimitsHit() {
		hit = append(hit, h.Name, h.Value)
	}
	l.same("the limits that were hit", hit, "[pulls 4096 topics 10000 groups 10000 clients 512]")
}
