package web

import (
	"encoding/base64"
	"html"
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
	"github.com/mqlab/mqlab/web/internal/whatif"
	"github.com/mqlab/mqlab/web/words"
)

const shopScene = "# 订单\ntopics: [orders]\ngroups: [{name: billing, subscribe: orders, handler: {effect: charged}}]\n"

// use sends a control that must be accepted, and lets its work finish.
func (w *watcher) use(name string, value any) {
	w.t.Helper()
	text, plain := value.(string)
	if !plain {
		text = string(mustJSON(value))
	}
	if w.control(name, text); w.viewer.state.refusal != nil {
		w.t.Fatal(w.viewer.state.refusal)
	}
	for w.room.Travelling() || w.room.workshop.pin != nil && w.room.workshop.pin.Busy() {
		w.tick()
	}
}

func (w *watcher) liveText() editorRequest {
	live := w.room.liveSource()
	return editorRequest{Ticket: "1", Text: html.UnescapeString(live.HTML), Base: live.Base}
}

func TestSavedTextReproducesTheRun(t *testing.T) {
	for _, text := range []string{
		shopScene,
		shopScene + "script: [] # 订单\n",
		shopScene + "script:\n- {op: send}\n\n# the end\nuntil: 1s\n",
		shopScene + "script:\n    - op: send\n      body: |\n        text\nseed: 2",
		shopScene + "script: [{op: send},\n  {op: send}]\n...\n",
		`{"title": "订单", "topics": ["orders"], "groups": [{"name": "billing", "subscribe": "orders"}]}`,
	} {
		w := watch(t, text)
		w.command(`{"op":"send","key":"010","tag":"a: #b","count":3}`)
		w.use("seek", "5000")
		w.command(`{"op":"add","group":"points","subscribe":"orders"}`)
		w.command(`{"op":"kill","node":"billing-1"}`)
		w.use("seek", "6000")
		saved := w.liveText().Text
		s, err := scenario.Parse([]byte(saved))
		if err != nil || s.Until < 6*time.Second || !strings.Contains(saved, "订单") {
			t.Fatalf("%v in\n%s", err, saved)
		}
		world, _ := engine.New(s)
		if world.RunUntil(6000); !reflect.DeepEqual(world.Events(0), w.room.world.Events(0)) {
			t.Errorf("another run comes of\n%s", saved)
		}
	}
}

func TestApplyNeitherDoublesNorLosesACommand(t *testing.T) {
	w := watch(t, shopScene)
	w.command(`{"op":"send","key":"same"}`)
	draft := w.liveText()
	w.command(`{"op":"send","key":"same"}`) // while the draft is open
	w.use("seek", "1000")
	draft.Text += "seed: 7\n"
	for range 2 {
		w.use("apply-text", draft)
		draft = w.liveText()
		if done := w.room.world.Tallies("group", "billing")[1].Value; done != 2 || w.room.parsed.Seed != 7 || w.room.world.Now() != 1000 {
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
		w := watch(t, "")
		w.use("open-file", editorRequest{Ticket: "1", File: "a.yaml", Bytes: base64.StdEncoding.EncodeToString([]byte(file))})
		answer := w.viewer.state.editor
		if mistake == "" && w.liveText().Text != shopScene || mistake != "" && (answer.Mistakes[0].Code != mistake || !w.room.ready) {
			t.Errorf("%q gives %+v", file, answer)
		}
	}
}

func TestTextIsSentOnlyWhenItChanges(t *testing.T) {
	w := watch(t, shopScene)
	w.use("tab", "scenario")
	first := string(w.viewer.Frame())
	w.viewer.Receive(w.now, []byte(`{"ack":1}`))
	w.use("seek", "5000")
	if next := string(w.viewer.Frame()); !strings.Contains(first, "订单") || next == "" || strings.Contains(next, "订单") {
		t.Errorf("the second frame is %s", next)
	}
}

func TestEverySceneOpensAndEveryResultHasAName(t *testing.T) {
	w := watch(t, "")
	for _, id := range gallery.IDs() {
		if w.use("open-scene", id); w.room.parsed.Title != words.For("en").Text("gallery."+id) || !words.For("en").Has("gallery."+id+".watch") {
			t.Errorf("%s opens %q", id, w.room.parsed.Title)
		}
	}
	w.use("pin", "")
	for _, f := range w.room.workshop.pin.Outcome.Figures {
		if !words.For("en").Has("what-if.result." + f.Result) {
			t.Errorf("%s has no name", f.Result)
		}
	}
}

func TestThroughputRisesToTheDatabasesCapacityAndFalls(t *testing.T) {
	w := watch(t, "")
	w.use("hump", "")
	points := w.room.workshop.pin.Study.Points
	for i := 1; i < whatif.MaxPoints; i++ {
		before, after := points[i-1].Outcome.Value("billing", whatif.Throughput), points[i].Outcome.Value("billing", whatif.Throughput)
		if rises := points[i].Number <= 16; after > before != rises {
			t.Errorf("throughput goes from %d to %d at %s threads", before, after, points[i].Value)
		}
	}
}

func TestCancelKeepsTheRunsThatHaveEnded(t *testing.T) {
	for ended := range 4 { // the pinned run is the first
		w := watch(t, "")
		// Not as controls, each of which also does a slice of the work.
		if err := showHump(w.viewer, w.now, ""); err != nil {
			t.Fatal(err)
		}
		for done, _ := w.room.workshop.pin.Progress(); done < ended; done, _ = w.room.workshop.pin.Progress() {
			w.room.tickWorkshop(w.now)
		}
		w.room.workshop.cancel()
		var done, all int
		if pin := w.room.workshop.pin; pin != nil {
			done, all = pin.Progress()
		}
		if done != ended || all != ended {
			t.Errorf("cancelling after %d runs leaves %d of %d", ended, done, all)
		}
	}
}

func TestAChangeHoldsForWhatWasBuiltOnTheStage(t *testing.T) {
	w := watch(t, shopScene)
	w.command(`{"op":"add","group":"points","subscribe":"orders","handler":{"rules":[{"then":"fail"}]}}`)
	w.command(`{"op":"set","group":"points","maxReconsumeTimes":3}`)
	w.use("seek", "60000")
	w.command(`{"op":"send","key":"twice","count":2}`)
	w.command(`{"op":"send","key":"undecided","transaction":"unknown"}`)
	w.use("pin", "")
	pin := w.room.workshop.pin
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
		w.use("what-if", c.question)
		if got := []int64{pin.Outcome.Value(c.of, c.result), pin.Study.Points[0].Outcome.Value(c.of, c.result)}; !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %v", c, got)
		}
	}
	w.use("what-if", question{Target: "profile ", Setting: "rocketmq", Value: "4.9"})
	if w.use("watch", ""); w.room.parsed.Brokers[0].TransactionCheckInterval != time.Minute || len(w.room.parsed.Script) != 4 {
		t.Errorf("4.9 gives\n%s", w.room.source)
	}
	for _, to := range []int{1, 5000} {
		if w.room.workshop.ask(question{Target: "group billing", Setting: "consumeThreadMin", From: "2", To: strconv.Itoa(to), Sweep: true}) == nil {
			t.Errorf("a sweep from 2 to %d is accepted", to)
		}
	}
}
