package playback

import (
	"slices"

	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// maxUndos bounds the works that a timeline can go back to.
const maxUndos = 8

// history holds the works that were replaced.
type history struct {
	undos []undo // the latest last
	redo  *undo  // what the last Undo replaced, until the next command
	// skipsDismissed is how many skipped commands the user has been told of and dismissed.
	skipsDismissed int
}

type undo struct {
	replay.Work
	cause stage.NoteKind
}

// push makes room by forgetting the oldest branch, so that trying things out never costs a whole other scene.
func (h *history) push(u undo) {
	h.redo = nil
	if len(h.undos) == maxUndos {
		i := max(0, slices.IndexFunc(h.undos, func(u undo) bool { return u.cause == stage.Branched }))
		h.undos = slices.Delete(h.undos, i, i+1)
	}
	h.undos = append(h.undos, u)
}

// Open begins another scenario, playing. Undo brings the present one back.
// If the text has mistakes, the error is scenario.Errors and nothing changes.
func (t *Timeline) Open(source []byte) error {
	return t.replaceBy(t.Load, beginning(source), stage.Opened)
}

// Restart begins the scenario again, without its commands. Undo brings them back.
func (t *Timeline) Restart() error {
	return t.Replace(beginning(t.WorkToSave().Scenario), stage.Restarted)
}

// Replace loads a work in a way that can be undone. One that cannot be played is kept, to be mended.
func (t *Timeline) Replace(work replay.Work, cause stage.NoteKind) error {
	return t.replaceBy(t.loadOrKeep, work, cause)
}

func (t *Timeline) replaceBy(load func(replay.Work) error, work replay.Work, cause stage.NoteKind) error {
	before := t.WorkToSave()
	if err := load(work); err != nil {
		return err
	}
	t.history.push(undo{before, cause})
	t.note = stage.Note{Kind: cause}
	t.changed = true
	return nil
}

// branched follows a command that was given in the past.
func (t *Timeline) branched(before replay.Work) {
	now := t.World().Now()
	t.history.push(undo{before, stage.Branched})
	t.edits++
	t.reach = now
	t.note = stage.Note{Kind: stage.Branched, At: now, Count: len(before.Commands) - before.Position.Applied}
}

// Undo brings back the work that was last replaced, if there is one.
func (t *Timeline) Undo() error {
	h := &t.history
	if len(h.undos) == 0 {
		return nil
	}
	before, last := t.WorkToSave(), h.undos[len(h.undos)-1]
	if err := t.loadOrKeep(last.Work); err != nil {
		return err
	}
	h.undos = h.undos[:len(h.undos)-1]
	h.redo = &undo{before, last.cause}
	t.note = stage.Note{Kind: stage.Undone}
	t.changed = true
	return nil
}

// Redo takes back the last Undo, unless a command has come since.
func (t *Timeline) Redo() error {
	if t.history.redo == nil {
		return nil
	}
	err := t.Replace(t.history.redo.Work, t.history.redo.cause)
	t.note = stage.Note{}
	return err
}

// ForgetHistory leaves nothing to undo or redo.
func (t *Timeline) ForgetHistory() { t.history = history{} }
