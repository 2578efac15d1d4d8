package sandbox

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/refusal"
	"github.com/mqlab/mqlab/web/internal/whatif"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/stage"
)

// whatIf is the What if panel: a pinned run, and runs of it with one setting changed.
type whatIf struct {
	timeline *playback.Timeline
	pin      *whatif.Pin // nil until a run is pinned
	pinBytes int64       // the price of the pin, without its trial
}

func (w *whatIf) bytes() int64 {
	if w.pin == nil {
		return 0
	}
	return w.pinBytes + w.pin.TrialBytes()
}

func (w *whatIf) dropTrial() {
	if w.pin != nil {
		w.pin.DropTrial()
	}
}

// work does a slice of the runs, and returns when to be called again: zero if there is nothing to do.
func (w *whatIf) work(now time.Time) (wake time.Time) {
	if w.pin == nil || !w.pin.Busy() {
		return time.Time{}
	}
	meter := w.timeline.Meter()
	err := w.pin.Work(meter.Fits)
	if errors.Is(err, whatif.ErrAbandoned) || err == nil && !meter.Fits() {
		err = playback.NoMemory(w.pin.TrialBytes())
	}
	if err != nil {
		w.cancel()
		w.timeline.NoteFailure(stage.WhatIfStopped, err)
	}
	return now.Add(time.Millisecond)
}

func (w *whatIf) pinRun() error {
	t := w.timeline
	price := t.CopyBytes() // the pin parses a copy of its own
	if !t.Meter().Hold(price) {
		return playback.NoMemory(price)
	}
	pin, err := whatif.NewPin(t.Recording(), max(untilOf(t).Milliseconds(), t.World().Now()))
	if err == nil {
		w.pin, w.pinBytes = pin, price
	}
	return err
}

func (w *whatIf) cancel() {
	if w.pin != nil && w.pin.Outcome != nil {
		w.pin.Cancel()
	} else {
		w.pin = nil
	}
}

// variation is a comparison at Value, or a sweep from From to To.
type variation struct {
	Target, Setting, Value, From, To string
	Sweep                            bool
}

func (w *whatIf) askFromForm(_ *room.Viewer, _ time.Time, value string) error {
	var q variation
	if err := json.Unmarshal([]byte(value), &q); err != nil {
		return err
	}
	return w.ask(q)
}

func (w *whatIf) ask(q variation) error {
	if w.pin == nil {
		return refusal.New("not-pinned")
	}
	target, field := w.pin.Find(q.Target, q.Setting)
	if whatif.ID(target) != q.Target || field.Name != q.Setting || q.Sweep && !field.Numeric() {
		return refusal.New("not-pinned")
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
			return refusal.New("sweep-range")
		}
		study.Points = whatif.Spread(field, from, to)
	}
	return w.pin.Ask(study)
}

// watchChanged puts the changed run of a comparison on the stage.
func (w *whatIf) watchChanged() error {
	if w.pin == nil || w.pin.Study == nil {
		return refusal.New("not-pinned")
	}
	changed, err := w.pin.Changed(w.pin.Study, w.pin.Study.Points[0].Value)
	if err != nil {
		return err
	}
	return w.timeline.Open(scenario.Format(changed))
}

// showHump opens the database-bound scene and sweeps its threads, whose throughput rises and then falls.
func (m *Mode) showHump(v *room.Viewer, now time.Time, _ string) error {
	if err := m.openFromGallery(v, now, "hump"); err != nil {
		return err
	}
	if err := m.whatIf.pinRun(); err != nil {
		return err
	}
	q := variation{Target: "group billing", Setting: "consumeThreadMin", From: "4", To: "64", Sweep: true}
	v.Choose(stage.TargetChoice, q.Target)
	v.Choose(stage.SettingChoice, q.Setting)
	v.Choose(stage.ResultChoice, whatif.Throughput)
	return m.whatIf.ask(q)
}
