package web

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestStandbysChangeNothingButTheWorkOfASeek(t *testing.T) {
	const sendingTakes = 20_000 // virtual ms
	scene := fmt.Sprintf(seekScene, "10ms")
	plain, quick := watch(t, scene), watch(t, scene)
	quick.room.KeepStandbys()
	chance, shortcuts := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 14 {
		to, before := chance.Int64N(sendingTakes), slices.Clone(quick.room.standbys.parked[:])
		for _, w := range []*watcher{plain, quick} {
			if w.seek(to); round%3 == 1 {
				w.command(sendPayment) // often in the past, so that it branches
			}
			if !w.wait(time.Minute) {
				t.Fatal("the paused room does not rest")
			}
		}
		if slices.ContainsFunc(before, func(s *standby) bool { return s != nil && s.player == quick.room.player }) {
			shortcuts++
		}
		quick.hasEvents(plain.room.world.Events(0))
		if quick.position() != plain.position() || quick.room.recent != plain.room.recent || !slices.Equal(quick.room.track.Stops, plain.room.track.Stops) {
			t.Fatalf("round %d: the rooms differ at %d", round, to)
		}
	}
	if shortcuts < 3 {
		t.Errorf("only %d seeks began at a standby", shortcuts)
	}
}

func TestABurstIsNotReplayedByStandbys(t *testing.T) {
	w := watch(t, "topics: [orders]\nscript: [{op: send, mode: oneway, count: 5000}]")
	w.room.KeepStandbys()
	w.seek(1000)
	if w.wait(time.Minute); w.room.player.Progress() < 2*standbyGap || w.room.standbys.parked[0] != nil {
		t.Errorf("after a progress of %d, the first standby is %v", w.room.player.Progress(), w.room.standbys.parked[0])
	}
}
