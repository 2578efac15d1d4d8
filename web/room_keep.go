package web

import (
	"encoding/json"
	"errors"
	"hash/fnv"
	"slices"
	"strconv"

	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// keeping is a room's side of the work that the browser saves. web/static/js/travel/keeper.js is the other.
type keeping struct {
	// base names the scenario that the site opens on. Work is saved under it, so another site's never gets in the way.
	// It is empty in a room that is neither saved nor shared: a lesson's.
	base    string
	greeted bool
	changed bool // the user has changed the recording in this room
}

// hello is a page's first message on each connection.
type hello struct {
	Saved json.RawMessage `json:"saved"`
	// Crashed keeps the saved work behind Undo, since replaying it may crash the room again.
	Crashed bool `json:"crashed"`
}

// saved is what a browser stores.
type saved struct {
	Base  string          `json:"base"`
	Speed float64         `json:"speed"`
	Work  json.RawMessage `json:"work"`
	Undos []savedUndo     `json:"undos"`
}

type savedUndo struct {
	Cause stage.NoteKind  `json:"cause"`
	Work  json.RawMessage `json:"work"`
}

// keepState is a frame's news for the page's copy of the saved work.
type keepState struct {
	Changed  bool            `json:"changed"`
	Position replay.Position `json:"position"`
	Reach    int64           `json:"reach"`
	Paused   bool            `json:"paused"`
	Speed    float64         `json:"speed"`
	// Whole replaces the copy; otherwise Added, if any, go on the end of its commands.
	Whole *saved         `json:"whole,omitempty"`
	Added []replay.Entry `json:"added,omitempty"`
}

// pageCopy is how much of the recording a page has been sent.
type pageCopy struct {
	greeted        bool
	edit, commands int
}

func baseOf(source []byte) string {
	if source == nil {
		return "ready" // by name, so that work outlives a change to that scene
	}
	hash := fnv.New64a()
	_, _ = hash.Write(source)
	return strconv.FormatUint(hash.Sum64(), 36)
}

// greet brings saved work into a new room. A room that has been greeted before knows better than the page.
func (r *Room) greet(h hello) {
	isNew := !r.keeping.greeted && !r.keeping.changed
	r.keeping.greeted = true
	if !isNew || h.Saved == nil || r.keeping.base == "" {
		return
	}
	if err := r.restore(h); err != nil {
		r.note = failure(stage.BadSave, err)
	}
}

func (r *Room) restore(h hello) error {
	var s saved
	if err := replay.Decode(h.Saved, &s); err != nil || s.Base != r.keeping.base {
		return err
	}
	return r.takeUp(s, h.Crashed)
}

func (r *Room) takeUp(s saved, crashed bool) error {
	work, err := replay.Read(s.Work)
	if err != nil {
		return err
	}
	var past history
	for _, u := range s.Undos[max(0, len(s.Undos)-maxUndos):] {
		earlier, err := replay.Read(u.Work)
		if err != nil {
			return err
		}
		if !slices.Contains(stage.Undoable, u.Cause) {
			return replay.ErrDamaged
		}
		past.push(undo{earlier, u.Cause})
	}
	if crashed {
		past.push(undo{work, stage.Restarted})
		work = beginning(r.source)
		r.keeping.changed = true
	}
	if err := r.reopen(work); err != nil {
		return err
	}
	r.history = past
	if slices.Contains(stage.Speeds, s.Speed) {
		r.pacer.SetSpeed(s.Speed)
	}
	return nil
}

// openLink takes a link's document. A damaged one changes nothing but the note.
func (r *Room) openLink(document string) {
	work, err := replay.Read([]byte(document))
	if err == nil {
		err = r.replaceBy(r.reopen, work, stage.Opened)
	}
	if err != nil {
		r.note = failure(stage.BadLink, err)
	}
}

var unreadable = []error{replay.ErrDamaged, replay.ErrTooLarge, replay.ErrTooNew}

// refuseLink reports a link that the page could not unpack.
func (r *Room) refuseLink(reason string) {
	if i := slices.IndexFunc(unreadable, func(err error) bool { return err.Error() == reason }); i >= 0 {
		r.note = failure(stage.BadLink, unreadable[i])
	}
}

func failure(kind stage.NoteKind, err error) stage.Note {
	if slices.ContainsFunc(unreadable, func(known error) bool { return errors.Is(err, known) }) {
		err = refuse("work-" + err.Error())
	}
	return stage.Note{Kind: kind, Err: err}
}

// keepNews returns what the page's copy lacks, and takes it as sent. Until the page has said hello,
// the room may not hold its work yet, so there is nothing to save.
func (v *Viewer) keepNews(whole bool) *keepState {
	r, sent := v.room, &v.state.copy
	if !sent.greeted || r.keeping.base == "" {
		return nil
	}
	work := r.kept()
	news := &keepState{Changed: r.keeping.changed, Position: work.Position, Reach: work.Reach, Paused: work.Paused, Speed: r.pacer.Speed()}
	if whole || sent.edit != r.edit {
		news.Whole = &saved{Base: r.keeping.base, Work: mustJSON(work.Document()), Undos: []savedUndo{}}
		for _, u := range r.history.undos {
			news.Whole.Undos = append(news.Whole.Undos, savedUndo{u.cause, mustJSON(u.Document())})
		}
	} else {
		news.Added = replay.Entries(work.Commands[sent.commands:])
	}
	sent.edit, sent.commands = r.edit, len(work.Commands)
	return news
}
