package web

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// lessonControls take a value "step" or "step/id", so that a click on a picture of another step does nothing.
var lessonControls = map[string]func(r *Room, now time.Time, id string) error{
	"guess":   guess,
	"action":  pressAction,
	"hint":    func(r *Room, _ time.Time, _ string) error { r.study.hinted = !r.study.hinted; return nil },
	"show-me": showMe,
	"skip":    skipToResult,
	"again":   func(r *Room, now time.Time, _ string) error { return r.restartStep(now) },
	"next": func(r *Room, _ time.Time, _ string) error {
		if !r.study.mark().Done {
			return nil
		}
		return r.goOn()
	},
}

var clockControls = []string{"step", "next-timer", "run-until", "seek", "step-back"}

// control takes the controls that are a lesson's own or that mean something else in it, and reports whether it has.
func (s *study) control(v *Viewer, now time.Time, name, value string) (taken bool) {
	if s == nil {
		return false
	}
	r := v.room
	r.Tick(now)
	step, id, _ := strings.Cut(value, "/")
	var err error
	switch do := lessonControls[name]; {
	case do != nil:
		if step == s.step().ID {
			err = do(r, now, id)
		}
	case name == "go-to":
		err = r.goToStep(value)
	case name == "resume":
		err = r.resume(value)
	case name == "restart":
		err = r.restartStep(now)
	case name == "open-link" || workshopControls[name] != nil: // a lesson keeps its scenario
	case s.holds() && slices.Contains(clockControls, name):
		err = refuse("guess-first")
	default:
		s.finish.overruled = s.finish.overruled || s.finish.at != nil && slices.Contains(clockControls, name)
		return false
	}
	v.state.refusal = err
	return true
}

func guess(r *Room, now time.Time, id string) error {
	s := r.study
	if s.holds() && slices.ContainsFunc(s.step().Predict.Options, func(c lesson.Claim) bool { return c.ID == id }) {
		s.mark().Guess = id
		return r.playQuestion(now)
	}
	return nil
}

// playQuestion lets the engine answer a prediction whose step leaves the learner nothing to do.
func (r *Room) playQuestion(now time.Time) error {
	if step := r.study.step(); len(step.Goals) == 0 && !r.study.holds() {
		return r.play(now, step.Predict.Play)
	}
	return nil
}

func (r *Room) play(now time.Time, script lesson.Script) error {
	return r.apply(now, replay.Script(script))
}

func pressAction(r *Room, now time.Time, id string) error {
	for _, action := range r.study.step().Actions {
		if action.ID == id {
			return r.play(now, action.Do)
		}
	}
	return nil
}

func (r *Room) restartStep(now time.Time) error {
	if err := r.openStep(r.study.index); err != nil {
		return err
	}
	return r.playQuestion(now)
}

func showMe(r *Room, now time.Time, _ string) error {
	if r.study.holds() {
		return refuse("guess-first")
	}
	if err := r.restartStep(now); err != nil {
		return err
	}
	r.study.showing = true
	return r.play(now, r.study.step().Solution)
}

// skipToResult hurries through what Show me or a question is playing.
func skipToResult(r *Room, _ time.Time, _ string) error {
	s, step := r.study, r.study.step()
	if !s.playing(r) {
		return nil
	}
	span := step.Within
	if len(step.Goals) == 0 {
		span = step.Predict.Wait
	}
	err := r.advance(span)
	s.skipping = err == nil
	return err
}

func (s *study) playing(r *Room) bool {
	return (s.showing || len(s.step().Goals) == 0) && !s.holds() && !s.done(r) && s.runner.Lost == nil
}

func (r *Room) goToStep(id string) error {
	s := r.study
	index := slices.IndexFunc(s.lesson.Steps, func(step lesson.Step) bool { return step.ID == id })
	if id == stage.LessonEnd {
		index = len(s.marks) - 1
	}
	if index < 0 {
		return nil
	}
	var err error
	if index != s.index {
		err = errors.Join(r.openStep(index), r.playQuestion(time.Time{}))
	}
	s.atEnd = id == stage.LessonEnd
	return err
}

// resume takes what the browser knows: the steps that are done, and the one to show.
func (r *Room) resume(value string) error {
	var known struct {
		Done []string
		At   string
	}
	if err := json.Unmarshal([]byte(value), &known); err != nil {
		return err
	}
	for i, step := range r.study.lesson.Steps {
		if slices.Contains(known.Done, step.ID) {
			r.study.marks[i].Done = true
		}
	}
	return r.goToStep(known.At)
}
