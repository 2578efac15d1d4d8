package playback

import (
	"errors"
	"slices"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/source"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// unplayableWork is stored work, or a link's, that this release cannot play as it is written. The timeline shows an empty
// stage, and otherwise treats it as its own: it is saved and shared unchanged, and goes behind Undo when it is replaced.
type unplayableWork struct {
	replay.Work
	text     stage.Source // with the commands written into its script
	mistakes scenario.Errors
	size     int64
}

// bytes estimates what it holds, for the budget.
func (w *unplayableWork) bytes() int64 {
	if w == nil {
		return 0
	}
	return w.size
}

// WorkToSave is the work to store, to share and to go back to. It differs from Work only while there are Mistakes.
func (t *Timeline) WorkToSave() replay.Work {
	if t.unplayable != nil {
		return t.unplayable.Work
	}
	return t.Work()
}

// Mistakes must be mended before the work can be played. They are nil for work that plays.
func (t *Timeline) Mistakes() scenario.Errors {
	if t.unplayable == nil {
		return nil
	}
	return t.unplayable.mistakes
}

// TextToMend is the text that Mistakes are about, if there are any.
func (t *Timeline) TextToMend() (text stage.Source, ok bool) {
	if t.unplayable == nil {
		return text, false
	}
	return t.unplayable.text, true
}

// loadOrKeep is Load for work that has been accepted before, perhaps by a release that was less strict.
func (t *Timeline) loadOrKeep(work replay.Work) error {
	var err error
	if i := slices.IndexFunc(work.Commands, isUnread); i >= 0 {
		unread, _ := work.Commands[i].Command.(replay.Unread)
		err = unread.Mistakes
	} else {
		err = t.Load(work)
	}
	mistakes, _ := errors.AsType[scenario.Errors](err)
	if limit, refused := errors.AsType[*scenario.Error](err); refused && mistakes == nil { // it reads well, but is too large to play
		mistakes = scenario.Errors{limit}
	}
	if !replay.Mendable(mistakes) {
		return err
	}
	if err := t.Load(replay.Work{Recording: replay.Recording{Scenario: emptyScene}, Paused: true}); err != nil {
		return err
	}
	t.unplayable = newUnplayableWork(work, mistakes)
	return nil
}

func isUnread(timed replay.Timed) bool {
	_, unread := timed.Command.(replay.Unread)
	return unread
}

func newUnplayableWork(work replay.Work, mistakes scenario.Errors) *unplayableWork {
	text, written := WithCommands(work.Scenario, source.Text(work.Scenario), work.Commands)
	// Reading the whole text gives a command's mistake the line on which the editor shows it.
	if _, err := scenario.Parse([]byte(text)); err != nil {
		mistakes, _ = errors.AsType[scenario.Errors](err)
	}
	size := int64(len(work.Scenario)+len(written.HTML)) + replay.Bytes(work.Commands)
	return &unplayableWork{Work: work, text: written, mistakes: mistakes, size: size}
}
