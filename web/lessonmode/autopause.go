package lessonmode

import (
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/replay"
)

// runOn is the virtual ms that the clock may run on after a step is done: enough for offsets to be reported.
const runOn = 5000

// autoPause stops the clock soon after a step is first done, so that what the explanation speaks of stays on the stage.
type autoPause struct {
	doneAt    *replay.Position
	paused    bool
	overruled bool // the learner has gone on since, so the clock is theirs
}

// update is called after each instant at which the step is done.
func (a *autoPause) update(t *playback.Timeline) {
	here := t.Position()
	if a.doneAt == nil {
		a.doneAt = &here
	}
	due, pending := t.NextChange()
	switch {
	case a.overruled:
	case here.Applied != a.doneAt.Applied: // the learner is trying something more
		a.overruled = true
		if a.paused {
			t.SetPaused(false)
		}
	case !a.paused && !t.Paused() && pending && due > a.doneAt.Now+runOn:
		a.paused = true
		t.SetPaused(true)
	}
}

// overrule follows the learner's own use of the clock.
func (a *autoPause) overrule() { a.overruled = a.overruled || a.doneAt != nil }
