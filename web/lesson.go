package web

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/pace"
	"github.com/mqlab/mqlab/web/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// study is a room's way through a lesson. Goals are judged anew on each world, so they follow a rewind.
type study struct {
	lesson *lesson.Lesson
	index  int
	atEnd  bool            // the closing code is shown, over the last step's world
	opens  replay.Position // where the learner takes over; no rewind goes before it
	runner *lesson.Runner
	marks  []stage.StepMark

	entries  int  // counts the steps opened, restarts too
	hinted   bool // in this step
	showing  bool // the stored solution is playing
	skipping bool // the trip under way ends with the step
}

// NewLessonRoom opens the first step of a lesson whose prose is rendered. The room only reads the lesson.
func NewLessonRoom(l *lesson.Lesson) (*Room, error) {
	if len(l.Steps) == 0 {
		return nil, errors.New("the lesson has no steps")
	}
	r := &Room{study: &study{lesson: l, marks: make([]stage.StepMark, len(l.Steps))}}
	return r, r.openStep(0)
}

func (s *study) step() *lesson.Step { return &s.lesson.Steps[s.index] }

func (s *study) mark() *stage.StepMark { return &s.marks[s.index] }

// holds reports whether the clock waits for a guess. Like follow, it does nothing in the sandbox.
func (s *study) holds() bool {
	return s != nil && !s.atEnd && s.step().Predict != nil && s.mark().Guess == ""
}

// openStep opens a step as the checker does, which is a world where its solution is known to work.
func (r *Room) openStep(index int) error {
	l := r.study.lesson
	step := &l.Steps[index]
	source, log, opens := l.Scenarios[step.Scenario], step.Setup, step.OpensAfter().Milliseconds()
	if step.Scenario == "" {
		o, err := l.Open(index)
		if err != nil {
			return err
		}
		source, log, opens = o.Source, o.Log, o.World.Now()
	}
	return r.enter(index, []byte(source), []replay.Timed{{Command: replay.Script(log)}}, opens)
}

// goOn opens the next step, in the world that the learner left if it has no scenario and makes sense there.
func (r *Room) goOn() error {
	s, next := r.study, r.study.index+1
	if next == len(s.marks) {
		s.atEnd = true
		return nil
	}
	if step := &s.lesson.Steps[next]; step.Scenario == "" && s.runner.Done() && r.trip == nil {
		now := r.world.Now()
		commands := append(r.Recording().Past(), replay.Timed{At: now, Command: replay.Script(step.Setup)})
		err := r.enter(next, r.source, commands, now+step.OpensAfter().Milliseconds())
		if err != nil || s.runner.Lost == nil && !slices.Contains(s.runner.Ticked, true) {
			return err
		}
	}
	return r.openStep(next)
}

func (r *Room) enter(index int, source []byte, commands []replay.Timed, opens int64) error {
	s := r.study
	s.hinted = s.hinted && s.index == index
	s.index, s.atEnd, s.showing, s.entries = index, false, false, s.entries+1
	s.opens = replay.Position{Now: opens, Applied: len(commands)}
	if err := r.load(replay.Work{Recording: replay.Recording{Scenario: source, Commands: commands, Position: s.opens}}); err != nil {
		return err
	}
	r.history = history{}
	r.arrive(time.Time{})
	return nil
}

// follow takes a room's new player to the step's opening, and judges it from there.
func (s *study) follow(r *Room) {
	if s == nil {
		return
	}
	for !r.player.RunTo(s.opens) {
	}
	s.runner, s.skipping = lesson.Begin(s.step(), r.world), false
	r.player.Settled = func() { s.judge(r) }
}

func (s *study) judge(r *Room) {
	s.runner.Update()
	done := s.done(r)
	if done {
		s.mark().Done, s.mark().Seen = true, true
	}
	if s.skipping && r.trip != nil && (done || s.runner.Lost != nil) {
		s.skipping, r.trip.to = false, r.player.Position()
		r.player.Stop()
	}
}

// done reports whether the step is finished at this moment. One that is only a question is, once its play has run out.
func (s *study) done(r *Room) bool {
	step := s.step()
	if len(step.Goals) > 0 || s.holds() {
		return s.runner.Done() && !s.holds()
	}
	_, pending := pace.NextChange(r.player)
	played := r.player.Position().Applied > s.opens.Applied
	return played && (!pending || r.world.Now() >= s.opens.Now+step.Predict.Wait.Milliseconds())
}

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
	case s.holds() && slices.Contains([]string{"step", "next-timer", "run-until", "seek", "step-back"}, name):
		err = refuse("guess-first")
	default:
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

func (s *study) view(r *Room) *stage.Lesson {
	if s == nil {
		return nil
	}
	view := &stage.Lesson{
		Lesson: s.lesson, Index: s.index, Marks: s.marks, Entry: s.entries,
		Ticked: s.runner.Ticked, Lost: s.runner.Lost, Hinted: s.hinted, Playing: s.playing(r),
	}
	switch {
	case s.atEnd:
		view.Phase, view.Sandbox = stage.Closing, replay.Link(r.source)
	case s.holds():
		view.Phase = stage.Guessing
	case s.runner.Lost != nil:
		view.Phase = stage.Lost
	case s.done(r):
		view.Phase = stage.Finished
	default:
		view.Phase = stage.Doing
	}
	return view
}
