package sandbox_test

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/internal/whatif"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

const shopScene = "# 订单\ntopics: [orders]\ngroups: [{name: billing, subscribe: orders, handler: {effect: charged}}]\n"

func TestSavedTextReproducesTheRun(t *testing.T) {
	for _, text := range []string{
		shopScene,
		shopScene + "script: [] # 订单\n",
		shopScene + "script:\n- {op: send}\n\n# the end\nuntil: 1s\n",
		shopScene + "script:\n    - op: send\n      body: |\n        text\nseed: 2",
		shopScene + "script: [{op: send},\n  {op: send}]\n...\n",
		`{"title": "订单", "topics": ["orders"], "groups": [{"name": "billing", "subscribe": "orders"}]}`,
	} {
		w := roomtest.Sandbox(t, text)
		w.Command(`{"op":"send","key":"010","tag":"a: #b","count":3}`)
		w.Use("seek", "5000")
		w.Command(`{"op":"add","group":"points","subscribe":"orders"}`)
		w.Command(`{"op":"kill","node":"billing-1"}`)
		w.Use("seek", "6000")
		saved := w.EditorText().Text
		s, err := scenario.Parse([]byte(saved))
		if err != nil || s.Until < 6*time.Second || !strings.Contains(saved, "订单") {
			t.Fatalf("%v in\n%s", err, saved)
		}
		world, _ := engine.New(s)
		if world.RunUntil(6000); !reflect.DeepEqual(world.Events(0), w.World().Events(0)) {
			t.Errorf("another run comes of\n%s", saved)
		}
	}
}

func TestApplyNeitherDoublesNorLosesACommand(t *testing.T) {
	w := roomtest.Sandbox(t, shopScene)
	w.Command(`{"op":"send","key":"same"}`)
	draft := w.EditorText()
	w.Command(`{"op":"send","key":"same"}`) // while the draft is open
	w.Use("seek", "1000")
	draft.Text += "seed: 7\n"
	for range 2 {
		w.Use("apply-text", draft)
		draft = w.EditorText()
		if done := w.World().Tallies("group", "billing")[1].Value; done != 2 || w.Timeline().Scenario().Seed != 7 || w.World().Now() != 1000 {
			t.Fatalf("done %d after\n%s", done, draft.Text)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(shopScene)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for file, mistake := range map[string]string{
		"\uFEFF" + strings.ReplaceAll(shopScene, "\n", "\r\n"): "", string(wide): "", "title: \xb6\xa9\xb5\xa5": "encoding",
	} {
		w := roomtest.Sandbox(t, "")
		w.Use("open-file", roomtest.EditorRequest{Ticket: "1", File: "a.yaml", Bytes: base64.StdEncoding.EncodeToString([]byte(file))})
		answer := w.Viewer.ViewModel().Editor.Answer
		if mistake == "" && w.EditorText().Text != shopScene || mistake != "" && (answer.Mistakes[0].Code != mistake || !w.OnReadyScene()) {
			t.Errorf("%q gives %+v", file, answer)
		}
	}
}

func TestTextIsSentOnlyWhenItChanges(t *testing.T) {
	w := roomtest.Sandbox(t, shopScene)
	w.Use("tab", "scenario")
	first := string(w.Viewer.Frame())
	w.Viewer.Receive(w.Now, []byte(`{"ack":1}`))
	w.Use("seek", "5000")
	if next := string(w.Viewer.Frame()); !strings.Contains(first, "订单") || next == "" || strings.Contains(next, "订单") {
		t.Errorf("the second frame is %s", next)
	}
}

func TestEverySceneOpensAndEveryResultHasAName(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	for _, id := range gallery.IDs() {
		if w.Use("open-scene", id); w.Timeline().Scenario().Title != words.For("en").Text("gallery."+id) || !words.For("en").Has("gallery."+id+".watch") {
			t.Errorf("%s opens %q", id, w.Timeline().Scenario().Title)
		}
	}
	w.Use("pin", "")
	for _, f := range w.Pin().Outcome.Figures {
		if !words.For("en").Has("what-if.result." + f.Result) {
			t.Errorf("%s has no name", f.Result)
		}
	}
}

func TestThroughputRisesToTheDatabasesCapacityAndFalls(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Use("hump", "")
	points := w.Pin().Study.Points
	for i := 1; i < whatif.MaxPoints; i++ {
		before, after := points[i-1].Outcome.Value("billing", whatif.Throughput), points[i].Outcome.Value("billing", whatif.Throughput)
		if rises := points[i].Number <= 16; after > before != rises {
			t.Errorf("throughput goes from %d to %d at %s threads", before, after, points[i].Value)
		}
	}
}

func TestCancelKeepsTheRunsThatHaveEnded(t *testing.T) {
	for ended := range 4 { // the pinned run is the first
		w := roomtest.Sandbox(t, "")
		// Not as controls, each of which also does a slice of the work.
		if err := w.Room.Mode().Control("hump")(w.Viewer, w.Now, ""); err != nil {
			t.Fatal(err)
		}
		w.Timeline().ContinueSeek(w.Now) // What if waits for the scene to open
		for done, _ := w.Pin().Progress(); done < ended; done, _ = w.Pin().Progress() {
			w.Room.Mode().Work(w.Now)
		}
		if err := w.Room.Mode().Control("cancel")(w.Viewer, w.Now, ""); err != nil {
			t.Fatal(err)
		}
		var done, all int
		if pin := w.Pin(); pin != nil {
			done, all = pin.Progress()
		}
		if done != ended || all != ended {
			t.Errorf("cancelling after %d runs leaves %d of %d", ended, done, all)
		}
	}
}

// question is what the What if form sends.
type question struct {
	Target, Setting, Value, From, To string
	Sweep                            bool
}

func TestAChangeHoldsForWhatWasBuiltOnTheStage(t *testing.T) {
	w := roomtest.Sandbox(t, shopScene)
	w.Command(`{"op":"add","group":"points","subscribe":"orders","handler":{"rules":[{"then":"fail"}]}}`)
	w.Command(`{"op":"set","group":"points","maxReconsumeTimes":3}`)
	w.Use("seek", "60000")
	w.Command(`{"op":"send","key":"twice","count":2}`)
	w.Command(`{"op":"send","key":"undecided","transaction":"unknown"}`)
	w.Use("pin", "")
	pin := w.Pin()
	for _, c := range []struct {
		question
		of, result string
		want       []int64
	}{
		{question{Target: "group points", Setting: "maxReconsumeTimes", Value: "1"}, "points", "deliveries", []int64{8, 4}},
		{question{Target: "member points-1", Setting: "maxReconsumeTimes", Value: "0"}, "points", "deliveries", []int64{8, 2}},
		{question{Target: "group billing", Setting: "guard", Value: "atomic-insert"}, "billing", "repeatedEffects", []int64{1, 0}},
		{question{Target: "topic orders", Setting: "perm", Value: "4"}, "producer-1", "failed", []int64{0, 3}},
	} {
		w.Use("what-if", c.question)
		if got := []int64{pin.Outcome.Value(c.of, c.result), pin.Study.Points[0].Outcome.Value(c.of, c.result)}; !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %v", c, got)
		}
	}
	w.Use("what-if", question{Target: "profile ", Setting: "rocketmq", Value: "4.9"})
	if w.Use("watch", ""); w.Timeline().Scenario().Brokers[0].TransactionCheckInterval != time.Minute || len(w.Timeline().Scenario().Script) != 4 {
		t.Errorf("4.9 gives\n%s", w.Timeline().Recording().Scenario)
	}
	for _, to := range []int{1, 5000} {
		w.Control("what-if", string(must.JSON(question{Target: "group billing", Setting: "consumeThreadMin", From: "2", To: strconv.Itoa(to), Sweep: true})))
		if w.Viewer.Refusal() == nil {
			t.Errorf("a sweep from 2 to %d is accepted", to)
		}
	}
}

func TestAWhatIfRunThatDoesNotFitIsStoppedAndTheRoomGoesOn(t *testing.T) {
	w := roomtest.Sandbox(t, roomtest.UnreadScene)
	roomtest.WithBudget(w.Room)
	w.Control("pause", "")
	w.Command(roomtest.LongSend(3000, "1ms"))
	w.Control("pin", "")
	w.Wait(time.Second)
	if w.Scrubber().Note.Kind != stage.WhatIfStopped || w.Pin() != nil {
		t.Errorf("the note is %+v", w.Scrubber().Note)
	}
	w.WantResultOfItsRecording()
}

func TestAWhatIfRunThatHaltsIsNotTakenForAWholeOne(t *testing.T) {
	w := roomtest.Sandbox(t, strings.Replace(roomtest.LoopScene, "{topics", "{until: 1h, topics", 1))
	w.Control("pause", "")
	w.Control("pin", "")
	w.Wait(time.Second)
	if outcome := w.Pin().Outcome; outcome == nil || !outcome.CutShort || outcome.End >= 3_600_000 {
		t.Errorf("the outcome is %+v", outcome)
	}
}

func TestTheScenarioTabTellsOfLinesAfterUntil(t *testing.T) {
	w := roomtest.Sandbox(t, "topics: [orders]\nscript: [{at: 2h, op: send}]\nuntil: 1h")
	w.Use("tab", stage.ScenarioTab)
	page := ""
	for _, r := range w.Viewer.Regions() {
		page += r.HTML()
	}
	if want := "1 script line is not done by until, 01:00:00"; !strings.Contains(page, want) {
		t.Errorf("the tab does not say %q", want)
	}
}
