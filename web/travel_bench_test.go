package web

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"
)

const seekBudget = 100 * time.Millisecond

const seekScene = `
topics: [{name: orders, queues: 4}]
groups:
  - name: billing
    subscribe: {orders: "*"}
    handler: {takes: 20ms, rules: [{when: "TAGS = 'pay'", then: fail}]}
    members: [billing-1, billing-2]
script:
  - {at: 0s, op: send, topic: orders, key: "order-{n}", count: 2000, every: %s}
  - {at: 0s, op: send, topic: orders, key: "payment", tag: pay}
`

// BenchmarkSeek times the longest seek in a run of 10,000 events, with its frame: from the end to 1 ms before it.
// It fails past the budget; make bench also runs it as WASM. A slower run has more routine timers between its events.
func BenchmarkSeek(b *testing.B) {
	for _, every := range []string{"10ms", "1s", "10s"} {
		b.Run("every="+every, func(b *testing.B) {
			room, err := NewRoom(fmt.Appendf(nil, seekScene, every))
			if err != nil {
				b.Fatal(err)
			}
			for room.player.LastEvent() < 10_000 {
				next, _ := room.player.NextInstant()
				room.player.RunUntil(next)
			}
			room.pacer.SetPaused(true)
			end, viewer := room.world.Now(), room.NewViewer("en")
			var times []time.Duration
			for b.Loop() {
				room.world.RunUntil(end)
				began := time.Now()
				viewer.applyControl(time.Time{}, "seek", strconv.FormatInt(end-1, 10))
				for room.Travelling() {
					room.Tick(time.Time{})
				}
				viewer.Resume()
				viewer.Frame()
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			median := times[len(times)/2]
			if b.ReportMetric(median.Seconds()*1000, "median-ms"); median > seekBudget {
				b.Errorf("a seek takes %v; the budget is %v", median, seekBudget)
			}
			b.ReportMetric(float64(end)/60_000, "virtual-min")
		})
	}
}
