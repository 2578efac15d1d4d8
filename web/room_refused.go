package web

import (
	"errors"
	"slices"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/source"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// refusedWork is stored work, or a link's, that this release cannot play as it is written. The room shows an empty
// stage, and otherwise treats it as its own: it is saved and shared unchanged, and goes behind Undo when it is replaced.
type refusedWork struct {
	replay.Work
	text     stage.Source // with the commands written into its script
	mistakes scenario.Errors
	size     int64
}

// bytes estimates what it holds, for the room's budget.
func (w *refusedWork) bytes() int64 {
	if w == nil {
		return 0
	}
	return w.size
}

// kept is the work to store, to share and to go back to.
func (r *Room) kept() replay.Work {
	if r.refused != nil {
		return r.refused.Work
	}
	return r.work()
}

// reopen is load for work that has been accepted before, perhaps by a release that was less strict.
func (r *Room) reopen(work replay.Work) error {
	var err error
	if i := slices.IndexFunc(work.Commands, isUnread); i >= 0 {
		unread, _ := work.Commands[i].Command.(replay.Unread)
		err = unread.Mistakes
	} else {
		err = r.load(work)
	}
	mistakes, _ := errors.AsType[scenario.Errors](err)
	if limit, refused := errors.AsType[*scenario.Error](err); refused && mistakes == nil { // it reads well, but is too large to play
		mistakes = scenario.Errors{limit}
	}
	if !replay.Mendable(mistakes) {
		return err
	}
	if err := r.load(replay.Work{Recording: replay.Recording{Scenario: emptyScene}, Paused: true}); err != nil {
		return err
	}
	r.refused = newRefusedWork(work, mistakes)
	return nil
}

func isUnread(timed replay.Timed) bool {
	_, unread := timed.Command.(replay.Unread)
	return unread
}

func newRefusedWork(work replay.Work, mistakes scenario.Errors) *refusedWork {
	text, written := withCommands(work.Scenario, source.Text(work.Scenario), work.Commands)
	// Reading the whole text gives a command's mistake the line on which the editor shows it.
	if _, err := scenario.Parse([]byte(text)); err != nil {
		mistakes, _ = errors.AsType[scenario.Errors](err)
	}
	return &refusedWork{work, written, mistakes, int64(len(work.Scenario)+len(written.HTML)) + replay.Bytes(work.Commands)}
}

// takeUpPostponed brings back the commands that waited for a replay when a room was stored. If there can be no replay,
// they are recorded as its end would have recorded them.
func (r *Room) takeUpPostponed(postponed []replay.Timed) error {
	if len(postponed) == 0 || r.refused == nil && !slices.ContainsFunc(postponed, isUnread) {
		for _, timed := range postponed {
			r.trip.postponed = append(r.trip.postponed, timed.Command)
		}
		return nil
	}
	work := r.kept()
	work.Commands = append(work.Past(), postponed...)
	work.Position.Applied = len(work.Commands)
	return r.reopen(work)
}

// tabOr is the tab that a viewer should see when a work has just been opened.
func (r *Room) tabOr(usual string) string {
	if r.refused != nil {
		return stage.ScenarioTab
	}
	return usual
}
