package budget

import "testing"

func TestHugeRoomsLeaveSomethingForSmallOnesAndAllKeepTheirOwn(t *testing.T) {
	b := New(Default)
	count := func(bytes int64) (granted int) {
		for granted < 1000 && b.Open().Hold(bytes) {
			granted++
		}
		return granted
	}
	// 85 % of 640 MiB is 544, which leaves 96 for rooms that share 15 each.
	if huge, small, least := count(Own+136<<20-1024), count(Small), count(Own); huge != 4 || small != 6 || least != 1000 {
		t.Errorf("granted %d huge, %d small and %d of the least", huge, small, least)
	}
}

func TestMemoryIsReclaimedOnlyWhenThatCanHelp(t *testing.T) {
	b := New(100 << 20)
	idle, busy := b.Open(), b.Open()
	b.Reclaim = func() bool { return idle.Held() > 0 && idle.Hold(0) }
	idle.Hold(60 << 20)
	if busy.Hold(200<<20) || !busy.Hold(20<<20) || idle.Held() == 0 {
		t.Error("a request that could never fit, or that fitted anyway, took the idle room's memory")
	}
	if !busy.Hold(80<<20) || idle.Hold(60<<20) {
		t.Error("the memory did not change hands")
	}
	busy.Close()
	if busy.Hold(80 << 20); !idle.Hold(60 << 20) {
		t.Error("a closed account still holds memory")
	}
}
