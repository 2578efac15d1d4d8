package sim

import "testing"

// BenchmarkBareTimers is a yardstick for the machine: six timers a message, 32 messages at once, and no broker.
func BenchmarkBareTimers(b *testing.B) {
	const messages, atOnce, hops = 50_000, 32, 6
	for b.Loop() {
		var clock Clock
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
	b.ReportMetric(float64(b.N*messages)/b.Elapsed().Seconds(), "messages/s")
}
