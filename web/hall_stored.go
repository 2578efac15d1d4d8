package web

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// Records are a stored room: JSON texts by key. docs/hosting.md has the format, whose version is replay.Version.
type Records map[string]json.RawMessage

// Batch is what a host writes, all or nothing.
type Batch struct {
	Replace bool // the room's other records go
	Records Records
}

const headKey, workKey = "room", "work"

func commandKey(i int) string { return fmt.Sprintf("command/%04d", i) }
func undoKey(i int) string    { return "undo/" + strconv.Itoa(i) }

// storedHead is the record that every batch rewrites.
type storedHead struct {
	Version  int             `json:"version"`
	Position replay.Position `json:"position"`
	Reach    int64           `json:"reach"`
	Paused   bool            `json:"paused"`
	Speed    float64         `json:"speed"`
	Scene    int             `json:"scene"`
	MaySend  bool            `json:"maySend"`
	// Postponed commands were acknowledged during a replay, and wait for its end.
	Postponed []json.RawMessage `json:"postponed,omitempty"`
	// Owners and Audience hold the id of each page's last action.
	Owners   map[string]uint64 `json:"owners,omitempty"`
	Audience map[string]uint64 `json:"audience,omitempty"`
}

// stored is how much of a room its host has been given.
type stored struct {
	dirty          bool // somebody has acted since
	edit, commands int  // edit is 0 before the first batch
	position       replay.Position
	at             time.Time
	exists         bool
}

// Name tells apart the rooms that one visitor has on different scenes. It is empty if the room cannot be stored.
func (r *Room) Name() string { return r.keeping.base }

// Unsaved returns what has changed since the last call, or nil. A private room that nobody has touched is not stored.
func (h *Hall) Unsaved(now time.Time) *Batch {
	r, s := h.room, &h.stored
	work := r.kept()
	clockIsDue := s.exists && s.position != work.Position && (h.resting || now.Sub(s.at) >= clockSaveInterval)
	if !s.dirty && !clockIsDue {
		return nil
	}
	batch := &Batch{Replace: s.edit != r.edit, Records: Records{headKey: mustJSON(h.head(work))}}
	if batch.Replace {
		batch.Records[workKey] = mustJSON(work.Document())
		for i, u := range r.history.undos {
			batch.Records[undoKey(i)] = mustJSON(savedUndo{u.cause, mustJSON(u.Document())})
		}
	} else {
		for i, entry := range replay.Entries(work.Commands[s.commands:]) {
			batch.Records[commandKey(s.commands+i)] = mustJSON(entry)
		}
	}
	*s = stored{edit: r.edit, commands: len(work.Commands), position: work.Position, at: now, exists: true}
	return batch
}

func (h *Hall) head(work replay.Work) storedHead {
	r := h.room
	head := storedHead{
		Version: replay.Version, Position: work.Position, Reach: work.Reach, Paused: work.Paused, Speed: r.pacer.Speed(),
		Scene: r.show.deck.at, MaySend: r.show.maySend, Owners: h.owners.acted(), Audience: h.audience.acted(),
	}
	if r.trip != nil {
		for _, command := range r.trip.postponed {
			head.Postponed = append(head.Postponed, scenario.FormatCommand(command))
		}
	}
	return head
}

func (table seats) acted() map[string]uint64 {
	ids := map[string]uint64{}
	for id, s := range table {
		if s.acted > 0 {
			ids[id] = s.acted
		}
	}
	return ids
}

// Restore brings a stored room into a new Hall. After a crash, which a replay might repeat, the work goes behind Undo.
// Records that cannot be read are reported on the screen too, and are not written over until somebody acts.
func (h *Hall) Restore(records Records, crashed bool) error {
	h.room.keeping.greeted = true
	err := h.restore(records, crashed)
	if err != nil {
		h.room.note = failure(stage.BadRoom, err)
	}
	h.stored = stored{exists: err == nil, dirty: err == nil && crashed, position: h.room.kept().Position}
	return err
}

func (h *Hall) restore(records Records, crashed bool) error {
	var head storedHead
	if err := replay.Decode(records[headKey], &head); err != nil {
		return err
	}
	kept, err := head.saved(records)
	if err != nil {
		return err
	}
	postponed := make([]replay.Timed, len(head.Postponed))
	for i, text := range head.Postponed {
		if postponed[i], err = replay.ReadCommand(head.Position.Now, text); err != nil {
			return err
		}
	}
	r := h.room
	if err := r.takeUp(kept, crashed); err != nil {
		return err
	}
	r.show.maySend, r.keeping.changed = head.MaySend, true
	if d := &r.show.deck; !crashed {
		if err := r.takeUpPostponed(postponed); err != nil {
			return err
		}
		d.at = max(0, min(head.Scene, len(d.scenes)-1))
		d.follow(r.source)
	}
	for owner, acted := range map[bool]map[string]uint64{true: head.Owners, false: head.Audience} {
		for id, last := range acted {
			if s, err := h.seat(Visitor{ID: id, Owner: owner}); err == nil {
				s.acted, s.viewer.applied = last, last
			}
		}
	}
	return nil
}

// saved puts the records together as a browser would have stored them.
func (head storedHead) saved(records Records) (saved, error) {
	kept := saved{Speed: head.Speed}
	var work replay.Document
	if err := replay.Decode(records[workKey], &work); err != nil {
		return kept, err
	}
	for text := records[commandKey(len(work.Commands))]; text != nil; text = records[commandKey(len(work.Commands))] {
		var entry replay.Entry
		if json.Unmarshal(text, &entry) != nil {
			return kept, replay.ErrDamaged
		}
		work.Commands = append(work.Commands, entry)
	}
	work.Position, work.Reach, work.Paused = head.Position, head.Reach, head.Paused
	kept.Work = mustJSON(work)
	for i := 0; records[undoKey(i)] != nil; i++ {
		var u savedUndo
		if json.Unmarshal(records[undoKey(i)], &u) != nil {
			return kept, replay.ErrDamaged
		}
		kept.Undos = append(kept.Undos, u)
	}
	return kept, nil
}
