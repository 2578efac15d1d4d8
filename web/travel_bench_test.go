package web

import (
	"fmt"
	"strconv"
	"testing"
	"time"
)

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
// The target is 100 ms in WASM. A slower run has more routine timers between its events.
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
			for b.Loop() {
				room.world.RunUntil(end)
				viewer.applyControl(time.Time{}, "seek", strconv.FormatInt(end-1, 10))
				for room.Travelling() {
					room.Tick(time.Time{})
				}
				viewer.Resume()
				viewer.Frame()
			}
			b.ReportMetric(float64(end)/60_000, "virtual-min")
		})
	}
}
