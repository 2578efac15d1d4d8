package series_test

import (
	"io/fs"
	"testing"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/cases"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/series"
)

func start(t *testing.T, source []byte) *engine.World {
	t.Helper()
	s, err := scenario.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	w, err := engine.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func runTo(w *engine.World, t int64) *engine.World {
	for reached := false; !reached; {
		reached = w.RunUntil(t)
	}
	return w
}

// A second world stops at the end of each bucket, and its tallies and events say what the bucket should hold.
func TestEveryBucketOfEveryCaseAgreesWithTheTallies(t *testing.T) {
	names, _ := fs.Glob(cases.Files, "*.yaml")
	lagging := 0
	for _, name := range names {
		source, _ := cases.Files.ReadFile(name)
		for _, until := range []int64{5_000, 200_000, start(t, source).Scenario().Until.Milliseconds()} {
			all, witness := runTo(start(t, source), until).Series(), start(t, source)
			successes := map[string]int64{}
			witness.Observe(func(e event.Event) {
				if e.Kind == event.Handled && e.Result == "success" {
					successes[e.Group]++
				}
			})
			for i := 0; len(all) > 0 && i < len(all[0].Buckets); i++ {
				clear(successes)
				lags := map[string]int64{}
				for _, g := range runTo(witness, min(until, int64(i+1)*all[0].Width-1)).View().Groups {
					lags[g.Name] = g.Tally.Lag
				}
				for _, s := range all {
					b := s.Buckets[i]
					if b.Lag != lags[s.Group] || b.PeakLag < b.Lag || b.Successes != successes[s.Group] {
						t.Fatalf("%s to %d ms, %s, bucket %d: %+v, want lag %d and %d successes", name, until, s.Group, i, b, lags[s.Group], successes[s.Group])
					}
					if b.Lag > 0 {
						lagging++
					}
				}
			}
		}
	}
	if lagging < 100 {
		t.Errorf("only %d buckets had any lag to compare", lagging)
	}
}

func TestAShortBacklogAndItsLatencyOutliveMerging(t *testing.T) {
	w := start(t, []byte(`
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: {orders: "*"}, listener: orderly, handler: {takes: 2s}}]
script: [{at: 3h, op: send, topic: orders, count: 3}]`))
	s := runTo(w, limit.Time.Milliseconds()).Series()[0]
	// Sent 2 ms apart. The first is handled after two hops and 2 s, and each of the others 2 s later.
	want := series.Bucket{PeakLag: 3, Successes: 3, LatencySum: 2002 + 4000 + 5998, LatencyMax: 5998}
	if len(s.Buckets) > series.MaxBuckets || s.Buckets[0] != want {
		t.Errorf("%d buckets, the first %+v, want %+v", len(s.Buckets), s.Buckets[0], want)
	}
}

func TestEventsBeforeWalksTheKeptEventsBackwards(t *testing.T) {
	w := runTo(start(t, []byte("topics: [{name: orders}]\nscript: [{at: 0s, op: send, count: 8000}]")), 60_000)
	kept := w.Events(0)
	if kept[0].ID == 1 {
		t.Fatal("the window has not wrapped")
	}
	for before, left := range map[event.ID]int{0: len(kept), kept[7].ID: 7, 1: 0, 1 << 40: len(kept)} {
		for e := range w.EventsBefore(before) {
			if left--; left < 0 || *e != kept[left] {
				t.Fatalf("before %d: unexpected event %d", before, e.ID)
			}
		}
		if left != 0 {
			t.Errorf("before %d: %d events left out", before, left)
		}
	}
}
