package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/stage"
)

const (
	// A tick's slice of a hunt is so many legs, each of which ends at a suspect or a wait, or so many events.
	legsPerTick, eventsPerTick = 200, 10_000
	// shortestLeg, in virtual ms, spares a busy world a search of its waits at every hop.
	shortestLeg = 100
)

// hunt is "Run until": a trip that ends at the next event of some sort.
type hunt struct {
	quarry     string // one of stage.RunUntilTargets
	suspected  []event.Event
	duplicates map[string]int64 // by member, at the start
}

func (r *Room) runUntil(quarry string) error {
	if !slices.Contains(stage.RunUntilTargets, quarry) || r.trip != nil {
		return nil
	}
	h := &hunt{quarry: quarry, duplicates: map[string]int64{}}
	for _, group := range r.world.Scenario().Groups {
		for _, member := range group.Members {
			h.duplicates[member.Name] = r.duplicatesOf(member.Name)
		}
	}
	r.pacer.SetPaused(true)
	r.trip, r.note = &trip{hunt: h}, stage.Note{}
	return nil
}

// suspects keeps an event that may be the quarry. Only a member's tally can tell whether a delivery is a duplicate.
func (h *hunt) suspects(e event.Event) (suspect bool) {
	switch h.quarry {
	case stage.DeadLetter:
		suspect = e.Kind == event.Stored && e.Reason == event.ReasonDeadLetter
	case stage.Duplicate:
		suspect = e.Kind == event.Delivered
	case stage.Rebalance:
		suspect = e.Kind == event.Assigned || e.Kind == event.Released && e.Reason == event.ReasonRebalance
	}
	if suspect {
		h.suspected = append(h.suspected, e)
	}
	return suspect
}

func (r *Room) huntOn(now time.Time) {
	h, first := r.trip.hunt, r.player.LastEvent()
	for leg := 0; leg < legsPerTick && r.player.LastEvent()-first < eventsPerTick; leg++ {
		due, pending := pace.NextChange(r.player)
		if !pending {
			r.arrive(now)
			r.note = stage.Note{Kind: stage.NoneCame, Target: h.quarry}
			return
		}
		reached := r.player.RunUntil(max(due, r.world.Now()+shortestLeg))
		suspected := h.suspected
		h.suspected = nil
		for _, e := range suspected {
			if h.quarry != stage.Duplicate || r.duplicatesOf(e.Member) > h.duplicates[e.Member] {
				r.arrive(now)
				r.told.event, r.told.latest = &e, cmp.Or(e.Message, r.told.latest)
				return
			}
		}
		if !reached && suspected == nil {
			return
		}
	}
}

func (r *Room) duplicatesOf(member string) int64 {
	for _, tally := range r.world.Tallies("member", member) {
		if tally.Name == "duplicates" {
			return tally.Value
		}
	}
	return 0
}
