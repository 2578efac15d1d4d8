package playback

import (
	"cmp"
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/stage"
)

const (
	// "Run until" goes in steps, each to the end of the next wait or to an event that may be the target.
	// One tick takes at most so many steps, and so many events.
	stepsPerTick, eventsPerTick = 200, 10_000
	// shortestStep, in virtual ms, spares a busy world a search of its waits at every hop.
	shortestStep = 100
)

// runUntil makes a seek end at the next event of some sort.
type runUntil struct {
	target     string           // one of stage.RunUntilTargets
	candidates []event.Event    // the events of this step that may be the target
	duplicates map[string]int64 // by member, at the start
}

// RunUntil pauses at the next event of a sort, which is one of stage.RunUntilTargets.
func (t *Timeline) RunUntil(target string) {
	if !slices.Contains(stage.RunUntilTargets, target) || t.seek != nil {
		return
	}
	until := &runUntil{target: target, duplicates: map[string]int64{}}
	for _, group := range t.World().Scenario().Groups {
		for _, member := range group.Members {
			until.duplicates[member.Name] = t.duplicatesOf(member.Name)
		}
	}
	t.pacer.SetPaused(true)
	t.seek = &seek{until: until}
	t.note = stage.Note{}
}

// consider keeps an event that may be the target. Only a member's tally can tell whether a delivery is a duplicate,
// and that cannot be read until the world stands still.
func (u *runUntil) consider(e event.Event) (candidate bool) {
	switch u.target {
	case stage.DeadLetter:
		candidate = e.Kind == event.Stored && e.Reason == event.ReasonDeadLetter
	case stage.Duplicate:
		candidate = e.Kind == event.Delivered
	case stage.Rebalance:
		candidate = e.Kind == event.Assigned || e.Kind == event.Released && e.Reason == event.ReasonRebalance
	}
	if candidate {
		u.candidates = append(u.candidates, e)
	}
	return candidate
}

func (t *Timeline) continueRunUntil(now time.Time) {
	until, first := t.seek.until, t.player.LastEvent()
	for step := 0; step < stepsPerTick && t.player.LastEvent()-first < eventsPerTick; step++ {
		due, pending := t.NextChange()
		if !pending {
			t.EndSeek(now)
			t.note = stage.Note{Kind: stage.NoneCame, Target: until.target}
			return
		}
		reached := t.player.RunUntil(max(due, t.World().Now()+shortestStep))
		candidates := until.candidates
		until.candidates = nil
		for _, e := range candidates {
			if until.target != stage.Duplicate || t.duplicatesOf(e.Member) > until.duplicates[e.Member] {
				t.EndSeek(now)
				t.narration.Event = &e
				t.narration.Latest = cmp.Or(e.Message, t.narration.Latest)
				return
			}
		}
		if !reached && candidates == nil {
			return
		}
	}
}

func (t *Timeline) duplicatesOf(member string) int64 {
	for _, tally := range t.World().Tallies("member", member) {
		if tally.Name == "duplicates" {
			return tally.Value
		}
	}
	return 0
}
