package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const (
	minute = 60_000
	day    = 24 * 60 * minute
)

// wideScene holds 1,024 queues, half of them under leases.
const wideScene = `
brokers: [a, b, c, d, e, f, g, h]
topics: [{name: t, queues: 64}]
groups:
  - {name: plain, subscribe: t, members: [p1, p2]}
  - {name: ordered, subscribe: t, listener: orderly, members: [o1, o2, {name: o3, stopped: true}]}
`

// callsUntil counts the calls of RunUntil, each of which runs a bounded number of timers.
func (r *run) callsUntil(t int64) (calls int) {
	for reached := false; !reached && calls < 1000; calls++ {
		reached = r.RunUntil(t)
	}
	return calls
}

func TestIdleDaysCostNoMoreThanIdleHours(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"nothing waits":            "[{op: send}]",
		"a broker is down":         "[{op: send}, {at: 1m, op: kill, node: b}]",
		"a line is long in coming": "[{op: send}, {at: 20d, op: send}]",
	} {
		r := start(t, wideScene+"script: "+script)
		if calls := r.callsUntil(30 * day); calls > 100 {
			t.Errorf("%s: %d calls", name, calls)
		}
		same(t, name+": the time", r.Now(), 30*day)
		same(t, name+": done", r.tally("group", "ordered", "done"), r.tally("producer", "producer-1", "ok"))
	}
}

func TestATimerMessageIsOnTimeAfterASleep(t *testing.T) {
	t.Parallel()
	r := start(t, wideScene+"script: [{op: send, delay: 23h}]")
	same(t, "quick", r.callsUntil(day) < 100, true)
	same(t, "delivered", r.of(event.Delivered).show("{s}"), "82800 82800")
}

func TestASleepKeepsMembersAndLeasesWhateverTheSlices(t *testing.T) {
	t.Parallel()
	const woken = 2*day + 47_321
	play := func(slice int64) *run {
		r := start(t, wideScene+"script: [{op: send}]")
		for now := slice; now < woken; now += slice {
			r.until(now)
			r.View()
			_ = r.try("{op: start, node: o1}") // a refused command is not replayed, so it must not wake the world
		}
		quiet := len(r.until(woken).events)
		r.do("{op: send, key: after}").until(woken + 10*minute)
		for _, e := range r.events[quiet:] {
			if e.Message == 0 && e.Kind != event.Command && e.Kind != event.Committed {
				t.Errorf("the sleep led to %s of %s%s", e.Kind, e.Member, e.Node)
			}
			if e.Kind == event.Delivered && e.T > woken+5 {
				t.Errorf("%s got the message after %d ms", e.Member, e.T-woken)
			}
		}
		return r.do("{op: start, node: o3}").until(woken + 20*minute)
	}
	whole, sliced := play(woken), play(7*60*minute+1)
	same(t, "done", fmt.Sprint(whole.tally("group", "plain", "done"), whole.tally("group", "ordered", "done")), "2 2")
	same(t, "the same events", slices.Equal(whole.events, sliced.events), true)
}
