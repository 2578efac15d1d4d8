package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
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
}

const steadyTraffic = `
topics: [{name: orders, queues: 8}]
groups: [{name: billing, subscribe: {orders: "*"}, handler: {takes: 5ms}, members: [c1, c2]}]
script: [{op: send, key: "order-{n}", tag: pay, count: %d, every: 2ms}]
until: %dms`

func BenchmarkThroughput(b *testing.B) {
	const messages = 50_000
	text := fmt.Sprintf(steadyTraffic, messages, 2*messages+20_000)
	for b.Loop() {
		if done := build(b, text).Tallies("group", "billing")[1]; done.Value != messages {
			b.Fatal(done)
		}
	}
	rate, target := float64(b.N*messages)/b.Elapsed().Seconds(), 150_000.0
	if runtime.GOARCH == "wasm" {
		target = 40_000
	}
	if b.ReportMetric(rate, "messages/s"); rate < target {
		b.Errorf("%.0f messages a second; the target is %.0f", rate, target)
	}
}

// BenchmarkLongRun holds that ten times the messages take at most twelve times as long, and about the same memory.
func BenchmarkLongRun(b *testing.B) {
	run := func(messages int64) (seconds, megabytes float64) {
		runtime.GC()
		began := time.Now()
		world := build(b, fmt.Sprintf(steadyTraffic, messages, 2*messages+20_000))
		seconds = time.Since(began).Seconds()
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		if done := world.Tallies("group", "billing")[1]; done.Value != messages {
			b.Fatal(done)
		}
		return seconds, float64(memory.HeapAlloc) / 1e6
	}
	for b.Loop() {
		shortTime, shortHeap := run(100_000)
		longTime, longHeap := run(1_000_000)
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
