package web

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/web/stage"
)

// control changes how a room is played or seen. Its value comes from a page, unchecked; an error is shown there.
type control func(v *Viewer, now time.Time, value string) error

// controls are what a view may name in stage.Control.
var controls = map[string]control{
	"play":       always(func(v *Viewer, _ string) { v.room.pacer.SetPaused(false) }),
	"pause":      func(v *Viewer, now time.Time, _ string) error { v.room.pause(now); return nil },
	"step":       always(func(v *Viewer, _ string) { v.room.pacer.Step() }),
	"next-timer": always(func(v *Viewer, _ string) { v.room.pacer.NextTimer() }),
	"speed":      always(setSpeed),
	"select":     always(selectMessage),
	"tab":        always(func(v *Viewer, id string) { v.state.tab = stage.KnownTab(id) }),
	"dismiss":    always(func(*Viewer, string) {}), // any action clears a refusal
	"restart":    func(v *Viewer, _ time.Time, _ string) error { return v.room.restart() },
	"choose":     choose,
	"look-up":    lookUp,

	"seek":         func(v *Viewer, _ time.Time, ms string) error { return v.room.seek(ms) },
	"step-back":    func(v *Viewer, _ time.Time, _ string) error { return v.room.stepBack() },
	"run-until":    func(v *Viewer, _ time.Time, quarry string) error { return v.room.runUntil(quarry) },
	"undo":         func(v *Viewer, _ time.Time, _ string) error { return v.room.undo() },
	"redo":         func(v *Viewer, _ time.Time, _ string) error { return v.room.redo() },
	"dismiss-note": always(func(v *Viewer, _ string) { v.room.dismissNote() }),
	"open-link":    always(func(v *Viewer, document string) { v.room.openLink(document) }),
	"bad-link":     always(func(v *Viewer, reason string) { v.room.refuseLink(reason) }),

	"scene":    turnToScene,
	"audience": always(letAudience),
	"fork":     always(func(v *Viewer, _ string) { v.state.forking = true }),
}

func always(do func(v *Viewer, value string)) control {
	return func(v *Viewer, _ time.Time, value string) error {
		do(v, value)
		return nil
	}
}

// applyCommand is called once for each command, whose JSON is unchecked.
func (v *Viewer) applyCommand(now time.Time, text json.RawMessage) {
	v.room.Tick(now)
	command, err := parseForm(text)
	if v.state.past != nil {
		err = refuse("live-past")
	}
	if err == nil {
		err = v.room.apply(now, command)
	}
	v.state.refusal = err
}

// applyControl is called once for each control.
func (v *Viewer) applyControl(now time.Time, name, value string) {
	if v.room.study.control(v, now, name, value) || v.room.live != nil && v.room.live.control(v, name, value) {
		return
	}
	for _, table := range []map[string]control{controls, operateControls, workshopControls, whyControls} {
		if do, ok := table[name]; ok {
			if !slices.Contains(personalControls, name) {
				v.room.Tick(now)
			}
			v.catchUp()
			v.state.refusal = do(v, now, value)
		}
	}
}

func setSpeed(v *Viewer, value string) {
	if speed, err := strconv.ParseFloat(value, 64); err == nil && slices.Contains(stage.Speeds, speed) {
		v.room.pacer.SetSpeed(speed)
	}
}

// selectMessage chooses a message by its ordinal; anything else goes back to the latest.
func selectMessage(v *Viewer, value string) {
	v.state.selected, _ = strconv.Atoi(value)
	if v.state.inquiry.turnTo("", false); v.state.tab != stage.WhyTab {
		v.state.tab = stage.JourneyTab
	}
}
