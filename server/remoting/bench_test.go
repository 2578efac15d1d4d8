package remoting_test

import (
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/remoting"
)

// BenchmarkSendAndConsume sends 1 KB messages, 32 at a time, and pulls them. The client's own work is in the figure.
func BenchmarkSendAndConsume(b *testing.B) {
	const window = 32
	for _, name := range []string{"memory", "journal"} {
		b.Run(name, func(b *testing.B) {
			var config remoting.Config
			if name == "journal" {
				config.Dir = b.TempDir()
			}
			c := serve(b, config).dial().join()
			sends := []byte(strings.Repeat(string(encode(310, 0, 0, sendFields("orders", "k", "TAGS:pay", "WAIT:true"), strings.Repeat("x", 1024))), window))
			sent := 0
			for ; b.Loop(); sent += window {
				c.write(sends)
				for range window {
					if reply := c.next(); reply.Code != 0 {
						b.Fatal(reply.Remark)
					}
				}
				c.must(11, pullFields(sent), "")
			}
			b.ReportMetric(float64(sent)/b.Elapsed().Seconds(), "messages/s")
		})
	}
}
