package sim

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTimersRunByTimeAndThenAsTheyWereSet(t *testing.T) {
	type entry struct {
		timer int
		due   int64
	}
	for seed := range uint64(50) {
		chance := rand.New(rand.NewPCG(seed, 0))
		var clock Clock
		var timers [12]*Timer
		var pending []entry
		ran := -1
		for range 2000 {
			i := chance.IntN(len(timers))
			isThis := func(e entry) bool { return e.timer == i }
			if timers[i].Pending() != slices.ContainsFunc(pending, isThis) {
				t.Fatalf("seed %d: timer %d is pending: %v; the list is %v", seed, i, timers[i].Pending(), pending)
			}
			switch move := chance.IntN(6); {
			case move < 3:
				due := clock.Now() + chance.Int64N(4)
				timers[i].Cancel()
				timers[i] = clock.At(due, func() { ran = i })
				pending = append(slices.DeleteFunc(pending, isThis), entry{i, due})
				slices.SortStableFunc(pending, func(a, b entry) int { return cmp.Compare(a.due, b.due) })
			case move == 3:
				timers[i].Cancel()
				pending = slices.DeleteFunc(pending, isThis)
			case len(pending) > 0:
				if due, _ := clock.Next(); due != pending[0].due || clock.RunNext(due-1) || !clock.RunNext(due) || ran != pending[0].timer {
					t.Fatalf("seed %d: timer %d ran at %d; the list is %v", seed, ran, due, pending)
				}
				pending = pending[1:]
			case clock.RunNext(clock.Now() + Hour):
				t.Fatalf("seed %d: timer %d ran, and none was pending", seed, ran)
			}
		}
	}
}
