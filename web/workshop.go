package web

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/whatif"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/takehome"
)

// workshop is a room's scenario editor and its what-if runs.
type workshop struct {
	live liveText
	pin  *whatif.Pin
}

var workshopControls = map[string]control{
	"apply-text": fromEditor((*Room).applyText),
	"open-file":  fromEditor((*Room).openFile),
	"open-scene": openScene,
	"pin":        func(v *Viewer, _ time.Time, _ string) error { return v.room.pin() },
	"unpin":      always(func(v *Viewer, _ string) { v.room.workshop.pin = nil }),
	"what-if":    askWhatIf,
	"cancel":     always(func(v *Viewer, _ string) { v.room.workshop.cancel() }),
	"watch":      watchChanged,
	"hump":       showHump,
}

// tickWorkshop does a slice of its long work, and returns when to be called again: zero if there is none.
func (r *Room) tickWorkshop(now time.Time) (wake time.Time) {
	pin := r.workshop.pin
	if pin == nil || !pin.Busy() {
		return wake
	}
	err := pin.Work(r.fits)
	if errors.Is(err, whatif.ErrAbandoned) || err == nil && !r.fits() {
		err = noMemory(pin.TrialBytes())
	}
	if err != nil {
		r.workshop.cancel()
		r.note = stage.Note{Kind: stage.WhatIfStopped, Err: err}
	}
	return now.Add(time.Millisecond)
}

func (r *Room) workshopView(viewer viewerState) stage.Editor {
	view := stage.Editor{Gallery: gallery.IDs(), Answer: viewer.editor, Pin: r.workshop.pin}
	if r.refused != nil {
		view.Mistakes = r.refused.mistakes
	}
	if viewer.tab == stage.ScenarioTab {
		view.Source, view.Expect = r.liveSource(), r.parsed.Expect
	}
	if viewer.tab == stage.CodeTab {
		view.Program = string(mustJSON(takehome.Of(r.world, r.player.Commands()[:r.player.Position().Applied])))
	}
	return view
}

func openScene(v *Viewer, _ time.Time, id string) error {
	text, err := gallery.Scene(id, v.state.lang)
	if err != nil {
		return err
	}
	return v.room.Open(text)
}

func (r *Room) pin() error {
	price := r.memory.parsed + replay.Bytes(r.player.Commands()) // the pin parses a copy of its own
	if !r.hold(price) {
		return noMemory(price)
	}
	pin, err := whatif.NewPin(r.Recording(), max(r.until().Milliseconds(), r.world.Now()))
	if err == nil {
		r.workshop.pin, r.memory.pin = pin, price
	}
	return err
}

func (w *workshop) cancel() {
	if w.pin != nil && w.pin.Outcome != nil {
		w.pin.Cancel()
	} else {
		w.pin = nil
	}
}

// question is a comparison at Value, or a sweep from From to To.
type question struct {
	Target, Setting, Value, From, To string
	Sweep                            bool
}

func askWhatIf(v *Viewer, _ time.Time, value string) error {
	var q question
	if err := json.Unmarshal([]byte(value), &q); err != nil {
		return err
	}
	return v.room.workshop.ask(q)
}

func (w *workshop) ask(q question) error {
	if w.pin == nil {
		return refuse("not-pinned")
	}
	target, field := w.pin.Find(q.Target, q.Setting)
	if whatif.ID(target) != q.Target || field.Name != q.Setting || q.Sweep && !field.Numeric() {
		return refuse("not-pinned")
	}
	study := &whatif.Study{Target: target, Field: field, Sweep: q.Sweep, Points: []whatif.Point{{Value: q.Value}}}
	if q.Sweep {
		from, err := target.Number(field, q.From)
		if err != nil {
			return err
		}
		to, err := target.Number(field, q.To)
		if err != nil {
			return err
		}
		if from < 0 || from >= to {
			return refuse("sweep-range")
		}
		study.Points = whatif.Spread(field, from, to)
	}
	return w.pin.Ask(study)
}

// watchChanged puts the changed run of a comparison on the stage.
func watchChanged(v *Viewer, _ time.Time, _ string) error {
	pin := v.room.workshop.pin
	if pin == nil || pin.Study == nil {
		return refuse("not-pinned")
	}
	changed, err := pin.Changed(pin.Study, pin.Study.Points[0].Value)
	if err != nil {
		return err
	}
	return v.room.Open(scenario.Format(changed))
}

// showHump opens the database-bound scene and sweeps its threads.
func showHump(v *Viewer, now time.Time, _ string) error {
	if err := openScene(v, now, "hump"); err != nil {
		return err
	}
	if err := v.room.pin(); err != nil {
		return err
	}
	q := question{Target: "group billing", Setting: "consumeThreadMin", From: "4", To: "64", Sweep: true}
	choices := v.state.choices
	choices[stage.TargetChoice], choices[stage.SettingChoice], choices[stage.ResultChoice] = q.Target, q.Setting, whatif.Throughput
	return v.room.workshop.ask(q)
}
