package web

import (
	"errors"
	"slices"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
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
	finish   finish
}

// coast is the virtual ms that the clock may run on after a step is done: enough for offsets to be reported.
const coast = 5000

// finish stops the clock soon after a step is first done, so that what the explanation speaks of stays on the stage.
type finish struct {
	at                 *replay.Position
	stopped, overruled bool
}

func (f *finish) watch(r *Room) {
	here := r.player.Position()
	if f.at == nil {
		f.at = &here
	}
	due, pending := pace.NextChange(r.player)
	switch {
	case f.overruled:
	case here.Applied != f.at.Applied: // the learner is trying something more
		if f.overruled = true; f.stopped {
			r.pacer.SetPaused(false)
		}
	case !f.stopped && !r.pacer.Paused() && pending && due > f.at.Now+coast:
		f.stopped = true
		r.pacer.SetPaused(true)
	}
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
	s.index, s.atEnd, s.showing, s.finish, s.entries = index, false, false, finish{}, s.entries+1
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
		s.finish.watch(r)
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
