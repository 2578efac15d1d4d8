package remoting_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting/remotingtest"
)

// BenchmarkSendAndConsume sends 1 KB messages, 32 at a time, and pulls them. The client's own work is in the figure.
func BenchmarkSendAndConsume(b *testing.B) {
	const window = 32
	for _, name := range []string{"memory", "journal"} {
		b.Run(name, func(b *testing.B) {
			var config livehost.Config
			if name == "journal" {
				config.Dir = b.TempDir()
			}
			c := remotingtest.Serve(b, config).Dial().Join()
			sends := []byte(strings.Repeat(string(remotingtest.Encode(310, 0, 0, remotingtest.SendFields("orders", "k", "TAGS:pay", "WAIT:true"), strings.Repeat("x", 1024))), window))
			sent := 0
			for ; b.Loop(); sent += window {
				c.Write(sends)
				for range window {
					if reply := c.Next(); reply.Code != 0 {
						b.Fatal(reply.Remark)
					}
				}
				c.Must(11, remotingtest.PullFields(sent), "")
			}
			b.ReportMetric(float64(sent)/b.Elapsed().Seconds(), "messages/s")
		})
	}
}

// BenchmarkFullBroker fills the default 256 MiB with 1 KB messages that are pulled and never finished, and weighs the heap.
func BenchmarkFullBroker(b *testing.B) {
	for b.Loop() {
		c := remotingtest.Serve(b, livehost.Config{}).Dial().Join()
		kept, body := 0, strings.Repeat("x", 1024)
		for c.Call(310, remotingtest.SendFields("orders", fmt.Sprintf("order-%026d", kept), "TAGS:pay", "WAIT:true"), body).Code == 0 {
			if kept++; kept%32 == 0 {
				c.Must(11, remotingtest.PullFields(kept-32)+" sysFlag=0", "")
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		b.ReportMetric(float64(kept), "messages")
		b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), "heap-MiB")
		c.Stop()
	}
}
