package playback

import (
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/replay"
)

// Halted is why the run has ended at one of the engine's limits, or nil. Unlike a Shortage, it is part of the run's result.
func (t *Timeline) Halted() error {
	if t.seek != nil {
		return nil
	}
	return t.World().Halted()
}

// limitCodes are the refusals that come from mqlab's limits and not from the scene.
var limitCodes = []string{"too-many-bytes", "too-many-messages", "too-many-in-all", "too-many-readers", "evicted"}

// Checkpoint is where a timeline stood before a command, for a caller that must say what became of it.
// The zero value is the start of the run.
type Checkpoint struct {
	position replay.Position
	reach    int64    // how far it had been played
	event    event.ID // its last event there
	held     int64    // what its world held there
}

// Checkpoint notes where the timeline stands.
func (t *Timeline) Checkpoint() Checkpoint {
	return Checkpoint{position: t.Recording().Position, reach: t.reach, event: t.player.LastEvent(), held: t.World().Bytes()}
}

// CutSince is why a limit last cut a command short or left it out, if that was after a checkpoint. The run went on without it.
func (t *Timeline) CutSince(c Checkpoint) error {
	if e := t.recent.cut; e.ID > c.event {
		return &scenario.Error{Code: e.Reason, Args: strings.Split(e.Args, "\x00"), Message: e.Detail}
	}
	return nil
}

// TakeBackAdvance gives up an advance that has met a Shortage, so that the run can go on from the checkpoint before it.
// It reports false if there was no such advance.
func (t *Timeline) TakeBackAdvance(c Checkpoint) bool {
	if t.Shortage() == nil || !c.position.Before(t.seek.to) {
		return false
	}
	t.seek.to = c.position
	t.seek.needs, t.seek.denied = c.held, false
	t.reach = min(t.reach, max(c.reach, c.position.Now))
	return true
}
