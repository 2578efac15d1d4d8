package web

import (
	"slices"

	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// maxUndos bounds the works that a room can go back to.
const maxUndos = 8

// history holds the works that were replaced.
type history struct {
	undos []undo // the latest last
	redo  *undo  // what the last Undo replaced, until the next command
	// skipsDismissed is how many skipped commands the viewer has been told of and waved away.
	skipsDismissed int
}

type undo struct {
	replay.Work
	cause stage.NoteKind
}

// push makes room by forgetting the oldest branch, so that trying things out never costs a whole other scene.
func (h *history) push(u undo) {
	if h.redo = nil; len(h.undos) == maxUndos {
		i := max(0, slices.IndexFunc(h.undos, func(u undo) bool { return u.cause == stage.Branched }))
		h.undos = slices.Delete(h.undos, i, i+1)
	}
	h.undos = append(h.undos, u)
}

// replace loads another work in a way that can be undone.
func (r *Room) replace(work replay.Work, cause stage.NoteKind) error {
	return r.replaceBy(r.load, work, cause)
}

func (r *Room) replaceBy(load func(replay.Work) error, work replay.Work, cause stage.NoteKind) error {
	before := r.kept()
	if err := load(work); err != nil {
		return err
	}
	r.history.push(undo{before, cause})
	r.note = stage.Note{Kind: cause}
	r.keeping.changed = true
	return nil
}

// branched follows a command that was given in the past.
func (r *Room) branched(before replay.Work) {
	r.history.push(undo{before, stage.Branched})
	r.edit, r.reach = r.edit+1, r.world.Now()
	r.note = stage.Note{Kind: stage.Branched, At: r.world.Now(), Count: len(before.Commands) - before.Position.Applied}
}

func (r *Room) undo() error {
	h := &r.history
	if len(h.undos) == 0 {
		return nil
	}
	before, last := r.kept(), h.undos[len(h.undos)-1]
	if err := r.reopen(last.Work); err != nil {
		return err
	}
	h.undos, h.redo = h.undos[:len(h.undos)-1], &undo{before, last.cause}
	r.note = stage.Note{Kind: stage.Undone}
	r.keeping.changed = true
	return nil
}

func (r *Room) redo() error {
	if r.history.redo == nil {
		return nil
	}
	err := r.replaceBy(r.reopen, r.history.redo.Work, r.history.redo.cause)
	r.note = stage.Note{}
	return err
}

func (r *Room) dismissNote() {
	r.note, r.history.skipsDismissed = stage.Note{}, len(r.player.Skipped())
}
