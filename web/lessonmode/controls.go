package lessonmode

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/stage"
)

// controls has none that opens another scenario, since a lesson keeps its own.
func (p *progress) controls() room.Controls {
	restart := func(now time.Time, _ string) error { return p.restartStep(now) }
	all := room.Merge(room.FormControls, room.TimelineControls(p.timeline), room.Controls{
		"guess":   p.ofStep(p.guess),
		"action":  p.ofStep(p.pressAction),
		"hint":    p.ofStep(p.toggleHint),
		"show-me": p.ofStep(p.showMe),
		"skip":    p.ofStep(p.skipToResult),
		"again":   p.ofStep(restart),
		"next":    p.ofStep(p.next),
		"go-to":   func(_ *room.Viewer, _ time.Time, id string) error { return p.goToStep(id) },
		"resume":  func(_ *room.Viewer, _ time.Time, known string) error { return p.resume(known) },
		"restart": func(_ *room.Viewer, now time.Time, _ string) error { return p.restartStep(now) },
	})
	for _, name := range []string{"step", "next-timer", "run-until", "seek", "step-back"} {
		all[name] = p.movingTheClock(all[name])
	}
	return all
}

// ofStep makes a control whose value is "step" or "step/id", so that a click on a picture of another step does nothing.
func (p *progress) ofStep(do func(now time.Time, id string) error) room.Control {
	return func(_ *room.Viewer, now time.Time, value string) error {
		step, id, _ := strings.Cut(value, "/")
		if step != p.step().ID {
			return nil
		}
		return do(now, id)
	}
}

// movingTheClock makes a control wait for the guess, and take the clock over from autoPause.
func (p *progress) movingTheClock(control room.Control) room.Control {
	return func(v *room.Viewer, now time.Time, value string) error {
		if err := p.Blocked(); err != nil {
			return err
		}
		p.autoPause.overrule()
		return control(v, now, value)
	}
}

func (p *progress) toggleHint(time.Time, string) error {
	p.hinted = !p.hinted
	return nil
}

func (p *progress) next(time.Time, string) error {
	if !p.mark().Done {
		return nil
	}
	return p.openNextStep()
}

func (p *progress) guess(now time.Time, id string) error {
	if p.awaitsGuess() && slices.ContainsFunc(p.step().Predict.Options, func(c lesson.Claim) bool { return c.ID == id }) {
		p.mark().Guess = id
		return p.playQuestion(now)
	}
	return nil
}

// playQuestion lets the engine answer a prediction whose step leaves the learner nothing to do.
func (p *progress) playQuestion(now time.Time) error {
	if step := p.step(); len(step.Goals) == 0 && !p.awaitsGuess() {
		return p.play(now, step.Predict.Play)
	}
	return nil
}

func (p *progress) play(now time.Time, script lesson.Script) error {
	return p.timeline.Apply(now, replay.Script(script))
}

func (p *progress) pressAction(now time.Time, id string) error {
	for _, action := range p.step().Actions {
		if action.ID == id {
			return p.play(now, action.Do)
		}
	}
	return nil
}

func (p *progress) restartStep(now time.Time) error {
	if err := p.openStep(p.index); err != nil {
		return err
	}
	return p.playQuestion(now)
}

func (p *progress) showMe(now time.Time, _ string) error {
	if err := p.Blocked(); err != nil {
		return err
	}
	if err := p.restartStep(now); err != nil {
		return err
	}
	p.showing = true
	return p.play(now, p.step().Solution)
}

// skipToResult hurries through what Show me or a question is playing.
func (p *progress) skipToResult(time.Time, string) error {
	if !p.playing() {
		return nil
	}
	step := p.step()
	span := step.Within
	if len(step.Goals) == 0 {
		span = step.Predict.Wait
	}
	err := p.timeline.Advance(span)
	p.skipping = err == nil
	return err
}

func (p *progress) playing() bool {
	return (p.showing || len(p.step().Goals) == 0) && !p.awaitsGuess() && !p.done() && p.runner.Lost == nil
}

func (p *progress) goToStep(id string) error {
	index := slices.IndexFunc(p.lesson.Steps, func(step lesson.Step) bool { return step.ID == id })
	if id == stage.LessonEnd {
		index = len(p.marks) - 1
	}
	if index < 0 {
		return nil
	}
	var err error
	if index != p.index {
		err = errors.Join(p.openStep(index), p.playQuestion(time.Time{}))
	}
	p.atEnd = id == stage.LessonEnd
	return err
}

// resume takes what the browser knows: the steps that are done, and the one to show.
func (p *progress) resume(value string) error {
	var known struct {
		Done []string
		At   string
	}
	if err := json.Unmarshal([]byte(value), &known); err != nil {
		return err
	}
	for i, step := range p.lesson.Steps {
		if slices.Contains(known.Done, step.ID) {
			p.marks[i].Done = true
		}
	}
	return p.goToStep(known.At)
}
