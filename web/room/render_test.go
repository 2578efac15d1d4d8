package room_test

import (
	_ "embed"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/roomtest"
)

//go:embed testdata/big.yaml
var bigScene string

// The budget for a frame of the big scene.
const (
	frameBudget      = 16 * time.Millisecond
	frameBudgetBytes = 50_000
)

// watchBigScene plays testdata/big.yaml in real time, from when its backlog has built up and under further traffic.
func watchBigScene(t testing.TB) *roomtest.Page {
	t.Helper()
	w := roomtest.Sandbox(t, bigScene)
	w.Control("speed", "1")
	for w.World().Now() < 5000 {
		w.Wait(time.Second)
	}
	w.Command(`{"op":"send","topic":"orders","key":"late-{n}","count":50000,"every":"20ms"}`)
	w.Control("choose", `{"open.queue":"queue:broker-a/orders/3","open.member":"billing-1"}`)
	w.Wait(10 * time.Second)
	return w
}

func TestFrameHoldsOnlyThePiecesThatChanged(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Frame()
	w.Control("select", "2") // it lies in the topic and in the commit log
	frame := string(w.Viewer.Frame())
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
	if lag := w.World().View().Groups[0].Tally.Lag; lag < 100_000 {
		b.Fatalf("only %d messages wait", lag)
	}
	runtime.GC() // of the set-up, which a worker finishes while it is idle
	last := w.Viewer.Frame()
	first := len(last)
	var times []time.Duration
	largest := 0
	frame := func() {
		b.StopTimer()
		if last != nil {
			w.Viewer.Receive(w.Now, fmt.Appendf(nil, `{"ack":%d}`, roomtest.Header(b, last).Frame))
		}
		w.Wait(100 * time.Millisecond)
		b.StartTimer()
		began := time.Now()
		last = w.Viewer.Frame()
		largest = max(largest, len(last))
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

func TestALongKeyDoesNotMultiplyIntoAHugePicture(t *testing.T) {
	for tab, op := range map[string]string{"logs": "send", "app": "order"} {
		w := roomtest.Sandbox(t, `{topics: [t], script: [{op: `+op+`, count: 60, key: "{n}`+strings.Repeat("<", 240_000)+`"}]}`)
		w.Control("seek", "1000")
		w.Control("tab", tab)
		frame := string(w.Viewer.Frame())
		if len(frame) > 7<<20 || !strings.Contains(frame, "too large to draw") || !strings.Contains(frame, `value="journey"`) {
			t.Errorf("the frame with the tab %s has %d bytes, and must say why and keep the other tabs", tab, len(frame))
		}
	}
}
