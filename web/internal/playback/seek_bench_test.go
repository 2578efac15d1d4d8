package playback_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/sandbox"
)

const seekBudget = 150 * time.Millisecond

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

// BenchmarkSeek times seeks from the end of a run of 10,000 events to ten places in it, each with its frame.
// It reports the slowest place's median, and fails past the budget; make bench also runs it as WASM.
// A slower run has more routine timers between its events.
func BenchmarkSeek(b *testing.B) {
	for _, every := range []string{"10ms", "1s", "10s"} {
		b.Run("every="+every, func(b *testing.B) {
			room, err := sandbox.Open(fmt.Appendf(nil, seekScene, every))
			if err != nil {
				b.Fatal(err)
			}
			for room.Timeline().Player().LastEvent() < 10_000 {
				next, _ := room.Timeline().Player().NextInstant()
				room.Timeline().Player().RunUntil(next)
			}
			room.Timeline().SetPaused(true)
			end, viewer := room.World().Now(), room.NewViewer("en")
			seek := func(to int64) time.Duration {
				began := time.Now()
				if err := room.Timeline().SeekTo(to); err != nil {
					b.Fatal(err)
				}
				for room.Timeline().Seeking() {
					room.Timeline().ContinueSeek(time.Time{})
				}
				viewer.Resume()
				viewer.Frame()
				return time.Since(began)
			}
			median := func(to int64) time.Duration {
				var times []time.Duration
				for range 3 {
					for seek(end); !room.Tick(time.Time{}).IsZero(); {
					}
					times = append(times, seek(to))
				}
				return slices.Sorted(slices.Values(times))[1]
			}
			var slowest time.Duration
			for b.Loop() {
				for place := range int64(10) {
					slowest = max(slowest, median(end*(place+1)/10-1))
				}
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			b.ReportMetric(float64(end)/60_000, "virtual-min")
			if slowest > seekBudget {
				b.Errorf("a seek takes %v; the budget is %v", slowest, seekBudget)
			}
		})
	}
}
