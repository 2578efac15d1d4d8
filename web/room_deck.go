package web

import (
	"bytes"
	"slices"
	"strconv"
	"time"
)

// Scene is one of a list that a room steps through.
type Scene struct {
	Title  string `json:"title"`
	Source []byte `json:"source"`
}

// deck is a room's list of scenes, and the one that it was on last.
type deck struct {
	scenes []Scene
	at     int
}

// OpenScenes opens a room on the first of some scenes, or on the ready scene if there is none.
func OpenScenes(scenes []Scene) (*Room, error) {
	if len(scenes) == 0 {
		return NewRoom(nil)
	}
	r, err := NewRoom(scenes[0].Source)
	if err != nil || len(scenes) == 1 {
		return r, err
	}
	var all []byte
	for _, scene := range scenes {
		all = append(all, scene.Source...)
	}
	r.show.deck, r.keeping.base = deck{scenes: scenes}, baseOf(all)
	return r, nil
}

// follow keeps the place when a scene comes back some other way, such as by Undo.
func (d *deck) follow(source []byte) {
	is := func(scene Scene) bool { return bytes.Equal(scene.Source, source) }
	if i := slices.IndexFunc(d.scenes, is); i >= 0 && !is(d.scenes[d.at]) {
		d.at = i
	}
}

func (d *deck) titles() (titles []string) {
	for _, scene := range d.scenes {
		titles = append(titles, scene.Title)
	}
	return titles
}

// turnToScene takes "next", "previous", "reset" or a place in the list. Reset also drops edits of the scene's text.
func turnToScene(v *Viewer, _ time.Time, value string) error {
	r, d := v.room, &v.room.show.deck
	to, err := strconv.Atoi(value)
	if step := slices.Index([]string{"previous", "reset", "next"}, value); step >= 0 {
		to, err = d.at+step-1, nil
	}
	if err != nil || to < 0 || to >= len(d.scenes) {
		return nil
	}
	if err := r.Open(d.scenes[to].Source); err != nil {
		return err
	}
	d.at = to
	r.dismissNote()
	return nil
}
