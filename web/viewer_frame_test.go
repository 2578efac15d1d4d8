package web

import (
	_ "embed"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

//go:embed testdata/big.yaml
var bigScene string

// The budget for a frame of the big scene.
const (
	frameBudget      = 16 * time.Millisecond
	frameBudgetBytes = 50_000
)

// watchBigScene plays testdata/big.yaml in real time, from when its backlog has built up and under further traffic.
func watchBigScene(t testing.TB) *watcher {
	t.Helper()
	w := watch(t, bigScene)
	w.control("speed", "1")
	for w.room.world.Now() < 5000 {
		w.wait(time.Second)
	}
	w.command(`{"op":"send","topic":"orders","key":"late-{n}","count":50000,"every":"20ms"}`)
	w.control("choose", `{"open.queue":"queue:broker-a/orders/3","open.member":"billing-1"}`)
	w.wait(10 * time.Second)
	return w
}

func (w *watcher) acknowledge() {
	w.viewer.Receive(w.now, fmt.Appendf(nil, `{"ack":%d}`, w.viewer.frame))
}

func TestFrameHoldsOnlyThePiecesThatChanged(t *testing.T) {
	w := watch(t, "")
	w.viewer.Frame()
	w.acknowledge()
	w.control("select", "2") // it lies in the topic and in the commit log
	frame := string(w.viewer.Frame())
	for name, want := range map[string]bool{
		"broker:broker-a:topic:orders": true, "broker:broker-a:log": true,
		"brokers": false, "broker:broker-a:schedule": false, "groups": false,
	} {
		if got := strings.Contains(frame, `{"name":"`+name+`"`); got != want {
			t.Errorf("the frame holds %s: %t, want %t", name, got, want)
		}
	}
}

// BenchmarkBigSceneFrame times Viewer.Frame, which takes the view, renders it and keeps what changed,
// once for each 100 ms of play. It fails past the budget; make bench also runs it as WASM.
func BenchmarkBigSceneFrame(b *testing.B) {
	const warmUp = 30
	w := watchBigScene(b)
	if lag := w.room.world.View().Groups[0].Tally.Lag; lag < 100_000 {
		b.Fatalf("only %d messages wait", lag)
	}
	runtime.GC() // of the set-up, which a worker finishes while it is idle
	first := len(w.viewer.Frame())
	var times []time.Duration
	largest := 0
	frame := func() {
		b.StopTimer()
		w.acknowledge()
		w.wait(100 * time.Millisecond)
		b.StartTimer()
		began := time.Now()
		largest = max(largest, len(w.viewer.Frame()))
		times = append(times, time.Since(began))
	}
	for range warmUp {
		frame()
	}
	times = nil
	for b.Loop() {
		frame()
	}
	slices.Sort(times)
	median := times[len(times)/2]
	b.ReportMetric(median.Seconds()*1000, "median-ms")
	b.ReportMetric(float64(largest)/1000, "largest-kB")
	b.ReportMetric(float64(first)/1000, "first-kB")
	if median > frameBudget || largest > frameBudgetBytes {
		b.Errorf("a frame takes %v and up to %d bytes; the budget is %v and %d", median, largest, frameBudget, frameBudgetBytes)
	}
}
