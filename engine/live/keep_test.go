package live_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/live"
)

// restarted is a new world with what the journal of this one would hold.
func (l lab) restarted(memory int64) lab {
	journal := new(kept)
	l.Snapshot(journal)
	journal.Now, journal.Wall = l.world.Now(), epoch
	restored := open(l.T, memory)
	restored.Restore(journal.Saved)
	return restored
}

// consume commits all that the queue of orders has.
func (p *program) consume() { p.commit("orders", p.Queue("orders", 0).Max()) }

func (p *program) mustSend(key string, properties ...string) *live.Record {
	p.Helper()
	reply := p.send("orders", key, properties...)
	if reply.Code != 0 {
		p.Fatalf("%s: %d %s", key, reply.Code, reply.Remark)
	}
	return reply.Body.(live.SendResult).Records[0]
}

func (p *program) decide(half *live.Record, result string) {
	p.call(func(answer func(live.Reply)) {
		p.conn.EndTransaction(live.Verdict{ProducerGroup: "shop", Position: half.Position, Offset: half.Offset, Result: result}, answer)
	})
}

func (l lab) stored(key string) (n int) {
	for _, r := range l.Records("orders") {
		if r.ID() == key {
			n++
		}
	}
	return n
}

var asHalf = []string{"TRAN_MSG", "true", "PGROUP", "shop"}

// 1 MiB holds fewer than 400 records, and each of these messages makes two.
func TestARecordThatWaitsHoldsUpNoOther(t *testing.T) {
	for name, c := range map[string]struct {
		first, others []string
		then          string
	}{
		"timers": {[]string{"TIMER_DELAY_SEC", "86400"}, []string{"TIMER_DELAY_MS", "10"}, "{op: advance, by: 10ms}"},
		"levels": {[]string{"DELAY", "18"}, []string{"DELAY", "1"}, "{op: advance, by: 1s}"},
		"halves": {asHalf, asHalf, ""},
	} {
		t.Run(name, func(t *testing.T) {
			l := open(t, 1<<20)
			p := l.connect("a").subscribe("orders", "*")
			first := p.mustSend("first", c.first...)
			for n := range 1000 {
				if r := p.mustSend(strconv.Itoa(n), c.others...); c.then == "" {
					p.decide(r, []string{"commit", "rollback"}[n%2])
				} else {
					l.do(c.then)
				}
				p.consume()
			}
			for _, l := range []lab{l.restarted(0), l} {
				p, before := l.connect("b"), l.Queue("orders", 0).Max()
				if late := p.mustSend("late", c.others...); c.then == "" {
					l.same("the next half's offset", late.Offset, 1001)
					p.decide(first, "commit")
					p.decide(late, "commit")
				}
				l.do("{op: advance, by: 24h}")
				l.same("first, late and nothing twice", []any{l.stored("first"), l.stored("late"), l.Queue("orders", 0).Max() - before}, "[1 1 2]")
				l.same("checks of what is decided", l.count(event.Checking), 0)
			}
		})
	}
}

func TestWhatTheBrokerWritesByItselfIsBoundedToo(t *testing.T) {
	l := open(t, 1<<20)
	p := l.connect("a")
	for n := range 200 {
		p.mustSend(strconv.Itoa(n), asHalf...)
	}
	p.conn.Close()
	l.do("{op: advance, by: 1h}") // which writes each again for each of 15 checks
	l.same("given up", len(l.Records("TRANS_CHECK_MAX_TIME_TOPIC")), 200)
	l.same("fewer than 500 records", l.world.View().Brokers[0].Log.Records < 500, true)
}

func TestSimulatedSendsMeetTheBound(t *testing.T) {
	send := func(more string) string {
		return fmt.Sprintf("{op: send, topic: orders, body: %s, %s}", strings.Repeat("x", 100_000), more)
	}
	l := open(t, 1<<20)
	l.same("a burst beyond the bound", l.try(send("count: 30000")), "live-burst")
	l.do(send("count: 6"))
	l.do("{op: advance, by: 1s}")
	l.same("a burst beyond what is left", l.try(send("count: 6")), "live-full")
	l.do(send("count: 30000, every: 1ms"))
	l.do("{op: advance, by: 1h}")
	l.same("stored", len(l.Records("orders")), 11)
	l.same("the traffic was ended, with a reason", []any{l.try("{op: stop-sending}"), l.count(event.Refused)}, "[no-traffic 1]")
}
