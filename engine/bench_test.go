package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// docs/speed.md gives the reason for each budget.
const (
	retryLadderBudget = 50 * time.Millisecond
	leastPercent      = 7 // of the rate of bare timers
)

func build(b *testing.B, source string) *engine.World {
	s, err := scenario.Parse([]byte(source))
	if err != nil {
		b.Fatal(err)
	}
	world, err := engine.New(s)
	if err != nil {
		b.Fatal(err)
	}
	for reached := false; !reached; {
		reached = world.RunUntil(s.Until.Milliseconds())
	}
	return world
}

func BenchmarkRetryLadder(b *testing.B) {
	text := source(b, "08-retry-ladder")
	for b.Loop() {
		build(b, text)
	}
	if each := b.Elapsed() / time.Duration(b.N); each > retryLadderBudget {
		b.Errorf("the ladder takes %v; the budget is %v", each, retryLadderBudget)
	}
}

const steadyTraffic = `
topics: [{name: orders, queues: 8}]
groups: [{name: billing, subscribe: {orders: "*"}, handler: {takes: 5ms}, members: [c1, c2]}]
script: [{op: send, key: "order-{n}", tag: pay, count: %d, every: 2ms}]
until: %dms`

// runBareTimers is a yardstick for the machine: six timers a message, 32 messages at once, and no broker.
func runBareTimers(messages int) {
	const atOnce, hops = 32, 6
	var clock sim.Clock
	var hop func(left int)
	hop = func(left int) {
		if left > 0 {
			clock.After(int64(1+left%hops), func() { hop(left - 1) })
		}
	}
	for range atOnce {
		hop(messages * hops / atOnce)
	}
	for clock.RunNext(1 << 40) {
	}
}

// secondsOf collects garbage first, so that work does not pay for what ran before it.
func secondsOf(work func()) float64 {
	runtime.GC()
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

// BenchmarkThroughput runs the engine and bare timers by turns. A slow or busy machine slows both,
// so the share says how fast the engine is.
func BenchmarkThroughput(b *testing.B) {
	const messages = 50_000
	text := fmt.Sprintf(steadyTraffic, messages, 2*messages+20_000)
	var engineSeconds, bareSeconds float64
	for b.Loop() {
		bareSeconds += secondsOf(func() { runBareTimers(messages) })
		engineSeconds += secondsOf(func() {
			if done := build(b, text).Tallies("group", "billing")[1]; done.Value != messages {
				b.Fatal(done)
			}
		})
	}
	rate := float64(b.N*messages) / engineSeconds
	bareRate := float64(b.N*messages) / bareSeconds
	percent := 100 * rate / bareRate
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rate, "messages/s")
	b.ReportMetric(bareRate, "BareTimers-messages/s")
	b.ReportMetric(percent, "%-of-BareTimers")
	if percent < leastPercent {
		b.Errorf("%.0f messages a second is %.1f %% of BareTimers' %.0f; the budget is %d %%", rate, percent, bareRate, leastPercent)
	}
}

// BenchmarkLongRun holds that ten times the messages take at most twelve times as long, and about the same memory.
func BenchmarkLongRun(b *testing.B) {
	run := func(messages int64) (seconds, megabytes float64) {
		var world *engine.World
		seconds = secondsOf(func() { world = build(b, fmt.Sprintf(steadyTraffic, messages, 2*messages+20_000)) })
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		if done := world.Tallies("group", "billing")[1]; done.Value != messages {
			b.Fatal(done)
		}
		return seconds, float64(memory.HeapAlloc) / 1e6
	}
	// One short run may catch the machine in a fast second. Five on each side of the long one take as long as it does.
	meanOfShortRuns := func() (seconds, megabytes float64) {
		const runs = 5
		for range runs {
			took, heap := run(100_000)
			seconds += took / runs
			megabytes += heap / runs
		}
		return seconds, megabytes
	}
	for b.Loop() {
		before, shortHeap := meanOfShortRuns()
		longTime, longHeap := run(1_000_000)
		after, _ := meanOfShortRuns()
		shortTime := (before + after) / 2
		b.ReportMetric(longTime/shortTime, "times-as-long")
		b.ReportMetric(shortHeap, "MB-after-100k")
		b.ReportMetric(longHeap, "MB-after-1M")
		if longTime > 12*shortTime || longHeap > 1.5*shortHeap {
			b.Errorf("%.1f s and %.0f MB grew to %.1f s and %.0f MB", shortTime, shortHeap, longTime, longHeap)
		}
	}
}

func BenchmarkViewOfBigScene(b *testing.B) {
	var text strings.Builder
	text.WriteString("brokers: [a, b, c]\ntopics: [{name: orders, queues: 16}]\ngroups:\n")
	for g := range 6 {
		fmt.Fprintf(&text, "- {name: g%d, subscribe: {orders: '*'}, handler: {takes: 1m}, members: [m%[1]d1, m%[1]d2, m%[1]d3, m%[1]d4, m%[1]d5]}\n", g)
	}
	text.WriteString("script: [{op: send, key: 'order-{n}', count: 100000, batch: 100}]\nuntil: 10s")
	world := build(b, text.String())
	for b.Loop() {
		world.View()
		world.NextWait()
	}
}

// BenchmarkIdleAndWide runs 30 days in which 64 broadcast members hold 512 queues each, and one message is sent.
func BenchmarkIdleAndWide(b *testing.B) {
	for b.Loop() {
		build(b, `
brokers: [a, b, c, d, e, f, g, h]
topics: [{name: t, queues: 64}]
groups: [{name: g, subscribe: t, messageModel: BROADCASTING, members: `+names("m", 64)+`}]
script: [{op: send}]
until: 30d`)
	}
}
