package server

import (
	"strings"
	"testing"

	"github.com/mqlab/mqlab/lessons"
	"github.com/mqlab/mqlab/server/course"
	"github.com/mqlab/mqlab/server/internal/gzipped"
	"github.com/mqlab/mqlab/web"
)

// reportSize measures the default site, and fails past the target. It needs `make wasm` first.
func reportSize(b *testing.B, target int, measure func(Site) int) {
	builtin := course.Arrange(must(lessons.Load(lessons.Builtin(), "")))
	site, err := NewSite(b.Context(), must(web.NewRoom(nil)), nil, builtin)
	if err != nil {
		b.Fatal(err)
	}
	size := measure(site)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size), "gzipped-bytes")
	if size > target {
		b.Errorf("%d bytes is over the target of %d", size, target)
	}
}

func BenchmarkSizeOfWasm(b *testing.B) {
	reportSize(b, 2_600_000, func(site Site) int { return len(site[wasmPath]) })
}

// This is an upper bound: the home page and every static file, whether or not the page needs it at once.
func BenchmarkSizeOfFirstPicture(b *testing.B) {
	reportSize(b, 100_000, func(site Site) (size int) {
		for name, content := range site {
			if name == "index.html" || strings.HasPrefix(name, "static/") && !strings.HasSuffix(name, ".schema.json") { // editors fetch the schema; no page does
				size += len(gzipped.Bytes(content))
			}
		}
		return size
	})
}
