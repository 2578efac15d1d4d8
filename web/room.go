// Package web paces a world and turns it into pages and frames. It is not for outside use.
package web

import (
	"encoding/json"
	"time"
)

// Room owns a world and its pace. It has no goroutine and no lock: a host makes one call at a time.
// What it does must depend only on those calls and their arguments, because the WASM host recovers
// from a crash by repeating them.
type Room struct {
	commands int
}

// viewerState is what one viewer sees differently from the others.
type viewerState struct {
	lang string
}

// NewRoom opens a scenario, or the default scene if source is nil.
func NewRoom(source []byte) (*Room, error) {
	return &Room{}, nil
}

// Tick moves the room to now, and returns when to call it next: zero if there is nothing to wake for.
// Hosts also call it when a page connects and after each command or control. They do not call it
// while no page is connected, and now is not the page's clock, so give the page durations.
func (r *Room) Tick(now time.Time) (wake time.Time) {
	return time.Time{}
}

func (r *Room) newViewerState(lang string) viewerState {
	return viewerState{lang: lang}
}

// applyCommand is called once for each command, whose JSON is unchecked.
func (v *Viewer) applyCommand(now time.Time, command json.RawMessage) {
	v.room.commands++
}

// applyControl is called once for each control.
func (v *Viewer) applyControl(now time.Time, name, value string) {
	if name == "restart" {
		v.room.commands = 0
	}
}

// render returns every region, and the stage object, which reaches the page as JSON. If any of them
// differs from the last call's, a frame is sent, so motions may be handed over and forgotten here.
// whole is true for the first frame of a connection.
func (v *Viewer) render(whole bool) (regions []region, stage any) {
	return []region{{name: "counter", content: counter(v.room.commands)}}, struct{}{}
}
