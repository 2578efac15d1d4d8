package web

import (
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mqlab/mqlab/lessons"
	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/stage"
)

const testPlan = `
order: 1
minutes: 1
show: [producers, queues, groups, send, app]
steps:
  - id: send
    setup: [{op: send, key: early}]
    skip: 1s
    predict: {answer: a, options: [{id: a, when: [{group: billing, done: 1}]}, {id: b, when: [{group: billing, done: 0}]}]}
    actions: [{id: twice, do: [{op: send}, {at: 20s, op: send}]}]
    goals:
      - {id: stored, when: [{topic: orders, stored: ">= 1"}]}
      - {id: done, when: [{group: billing, done: ">= 1"}]}
    keep: [{id: up, when: [{group: billing, members: 1}]}]
    solution: [{op: send}]
  - id: more
    goals: [{id: tagged, when: [{group: billing, maxReconsumeTimes: 2}]}]
    solution: [{op: set, group: billing, maxReconsumeTimes: 2}]
  - id: ask
    predict:
      answer: a
      play: [{op: send}]
      options: [{id: a, when: [{group: billing, done: 1}]}, {id: b, when: [{group: billing, done: 0}]}]
`

const sendOne = `{"op":"send"}`

func studying(t *testing.T, l *lesson.Lesson) *watcher {
	t.Helper()
	room, err := NewLessonRoom(l)
	if err != nil {
		t.Fatal(err)
	}
	w := &watcher{t: t, room: room, viewer: room.NewViewer("en"), now: time.Unix(1e9, 0)}
	w.tick()
	return w
}

// guessed opens testPlan, which needs no prose to be played, and answers its first question.
func guessed(t *testing.T, guess string) *watcher {
	t.Helper()
	sources, err := lessons.Load(fstest.MapFS{
		"lesson.yaml":   {Data: []byte(testPlan)},
		"scenario.yaml": {Data: []byte("topics: [orders]\ngroups: [{name: billing, subscribe: orders, handler: {takes: 5s}}]")},
	}, "test")
	if err != nil || sources[0].Problems[0].File != "en.md" {
		t.Fatal(err, sources[0].Problems)
	}
	w := studying(t, sources[0].Lesson)
	w.control("guess", "send/"+guess)
	return w
}

func (w *watcher) lesson() *stage.Lesson { return w.room.study.view(w.room) }

func (w *watcher) stands(index int, phase stage.Phase, ticked ...bool) {
	w.t.Helper()
	if l := w.lesson(); l.Index != index || l.Phase != phase || !slices.Equal(l.Ticked, ticked) {
		w.t.Fatalf("step %d is %s with %v, want step %d %s with %v", l.Index, l.Phase, l.Ticked, index, phase, ticked)
	}
}

func (w *watcher) stored() int64 { return w.room.world.Tallies("topic", "orders")[0].Value }

func TestClockAndCommandsWaitForAGuess(t *testing.T) {
	w := guessed(t, "no-such-option")
	for _, fields := range []string{`"command":` + sendOne, `"control":"step"`, `"control":"seek","value":"9000"`, `"control":"show-me","value":"send/"`} {
		if w.send(fields); w.viewer.state.refusal == nil {
			t.Errorf("%s was not refused", fields)
		}
	}
	w.control("next", "send/")
	if w.wait(time.Minute); w.room.world.Now() != 1000 {
		t.Errorf("the clock ran to %d", w.room.world.Now())
	}
	w.stands(0, stage.Guessing, false, false)
	w.control("guess", "send/b")
	w.control("guess", "send/a")
	if w.wait(time.Minute); w.room.world.Now() < 5000 || w.lesson().Marks[0].Guess != "b" {
		t.Errorf("at %d with %+v", w.room.world.Now(), w.lesson().Marks[0])
	}
}

func TestGoalsFollowARewind(t *testing.T) {
	w := guessed(t, "a")
	w.control("pause", "")
	w.command(sendOne)
	w.control("seek", "9000")
	w.stands(0, stage.Finished, true, true)
	w.control("seek", "2000")
	w.stands(0, stage.Doing, true, false)
	w.control("seek", "0")
	if w.stands(0, stage.Doing, false, false); w.room.world.Now() != 1000 {
		t.Errorf("the rewind went to %d, and the step opens at 1000", w.room.world.Now())
	}
	w.control("seek", "9000")
	w.stands(0, stage.Finished, true, true)
	w.control("restart", "")
	if w.stands(0, stage.Doing, false, false); w.stored() != 1 || !w.lesson().Marks[0].Done {
		t.Errorf("after a restart, %d are stored and the mark is %+v", w.stored(), w.lesson().Marks[0])
	}
}

func TestABrokenRuleLosesTheStepUntilItIsRewound(t *testing.T) {
	w := guessed(t, "a")
	w.control("pause", "")
	w.command(`{"op":"kill","node":"billing-1"}`)
	w.command(`{"op":"start","node":"billing-1"}`)
	w.control("seek", "5000")
	w.control("seek", "4000")
	w.stands(0, stage.Lost, false, false)
	w.control("again", "send/")
	w.stands(0, stage.Doing, false, false)
}

func TestACommandDoesNotCutAnActionShort(t *testing.T) {
	w := guessed(t, "a")
	w.control("action", "send/twice")
	w.command(sendOne)
	w.wait(time.Minute)
	w.control("play", "")
	if w.wait(time.Minute); w.stored() != 4 {
		t.Errorf("%d are stored, want the setup's, the action's two and the command's", w.stored())
	}
}

func TestTheClockStopsWithTheStepUntilTheNextCommand(t *testing.T) {
	for _, speed := range []string{"0", "3600"} {
		w := guessed(t, "a")
		w.control("speed", speed)
		w.control("action", "send/twice")
		w.wait(time.Minute)
		if w.stands(0, stage.Finished, true, true); w.stored() != 2 || !w.room.pacer.Paused() {
			t.Errorf("at speed %s the clock ran on to %d", speed, w.room.world.Now())
		}
		w.command(sendOne)
		if w.wait(time.Minute); w.stored() != 4 {
			t.Errorf("at speed %s the clock stayed at %d", speed, w.room.world.Now())
		}
	}
}

func TestNextGoesOnInTheLearnersWorldUnlessThatSpoilsTheStep(t *testing.T) {
	for command, stored := range map[string]int64{sendOne: 4, `{"op":"set","group":"billing","maxReconsumeTimes":2}`: 2} {
		w := guessed(t, "a")
		w.command(sendOne)
		w.command(sendOne)
		w.command(command)
		w.wait(time.Minute)
		w.control("next", "send/")
		w.control("next", "send/")
		if w.stands(1, stage.Doing, false); w.stored() != stored {
			t.Errorf("after %s, %d are stored, want %d", command, w.stored(), stored)
		}
	}
}

func TestAQuestionAloneIsAnsweredByItsPlay(t *testing.T) {
	w := guessed(t, "a")
	w.control("resume", `{"done":["send","gone"],"at":"ask"}`)
	w.control("guess", "ask/b")
	w.stands(2, stage.Doing)
	w.wait(time.Minute)
	if w.stands(2, stage.Finished); w.stored() != 3 || !w.lesson().Marks[0].Done || w.lesson().Marks[1].Done {
		t.Errorf("%d are stored, with %+v", w.stored(), w.lesson().Marks)
	}
}

func TestALessonOpensOnlyItsOwnPanels(t *testing.T) {
	w := guessed(t, "a")
	w.control("tab", "scenario")
	if tab := w.room.scene(w.viewer.state).Tab; tab != "app" {
		t.Errorf("the tab is %q", tab)
	}
}

// The checker proves a solution on the engine's clock. This proves it on the screen's, which can stand still or dawdle.
func TestShowMeFinishesEveryStepAtTheStoryPace(t *testing.T) {
	const patience = 2 * time.Minute
	sources, err := lessons.Load(lessons.Builtin(), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		w := studying(t, source.Lesson)
		for _, step := range source.Lesson.Steps {
			if step.Predict != nil {
				w.control("guess", step.ID+"/"+step.Predict.Answer)
			}
			w.control("show-me", step.ID+"/")
			began := w.now
			for w.lesson().Phase == stage.Doing && w.now.Sub(began) < patience {
				w.wait(time.Second)
			}
			t.Logf("%s/%s takes %s", source.Lesson.ID, step.ID, w.now.Sub(began))
			if w.lesson().Phase != stage.Finished {
				t.Errorf("%s/%s is %s after %s", source.Lesson.ID, step.ID, w.lesson().Phase, patience)
				break
			}
			w.control("next", step.ID+"/")
		}
	}
}
