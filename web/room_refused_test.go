package web

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// olderWork is as the first release saved it. That release took a full-width comma, in the text or in a command.
func olderWork(members, expression string) replay.Document {
	return replay.Document{
		Version:  1,
		Scenario: "# 我的场景\ntopics: [orders]\ngroups: [{name: billing, subscribe: orders, members: [" + members + "]}]\n",
		Commands: []replay.Entry{
			{At: 1000, Command: json.RawMessage(`{"op":"set","group":"billing","subscribe":{"orders":"` + expression + `"}}`)},
			{At: 30_000, Command: json.RawMessage(`{"op":"send","key":"mine","tag":"pay"}`)},
		},
		Position: replay.Position{Now: 60_000, Applied: 2}, Reach: 60_000, Paused: true,
	}
}

func savedWith(work replay.Document, undos ...savedUndo) string {
	fields := map[string]any{"version": 1, "base": "ready", "speed": 0, "work": work, "undos": undos}
	return string(mustJSON(fields))
}

func (w *watcher) keeps(want replay.Document) {
	w.t.Helper()
	if got := w.viewer.keepNews(true).Whole.Work; string(got) != string(mustJSON(want)) {
		w.t.Errorf("the browser would now store %s", got)
	}
}

func TestRefusedWorkOpensAsTextAndCanBeMended(t *testing.T) {
	for _, c := range []struct {
		name, line, mend string
		work             replay.Document
	}{
		{"text", "line 3: ", ", ", olderWork("c1，c2", "pay")},
		{"command", "line 5: ", " || ", olderWork("c1", "pay，refund")},
	} {
		for way, open := range map[string]func(*watcher){
			"saved": func(w *watcher) { w.hello(savedWith(c.work)) },
			"link":  func(w *watcher) { w.hello("null"); w.control("open-link", string(mustJSON(c.work))) },
		} {
			t.Run(c.name+" "+way, func(t *testing.T) {
				w := watch(t, "")
				open(w)
				for _, want := range []string{c.line, "full-width", "# 我的场景", "key: mine"} {
					w.says("en", want)
				}
				w.says("zh", "全角字符")
				w.viewer.applyCommand(w.now, []byte(`{"op":"add","topic":"other"}`))
				w.control("play", "")
				w.wait(time.Minute)
				w.keeps(c.work)

				w.use("open-scene", "blank")
				w.use("undo", "")
				w.keeps(c.work)

				edited := w.liveText()
				edited.Text = strings.ReplaceAll(edited.Text, "，", c.mend)
				w.use("apply-text", edited)
				if w.room.refused != nil || w.room.world.Now() != 60_000 || w.room.world.Tallies("group", "billing")[0].Value != 1 {
					t.Errorf("at %d with %v", w.room.world.Now(), w.room.world.Tallies("group", "billing"))
				}
			})
		}
	}
}

func TestARefusedUndoStepCostsNeitherItselfNorTheWork(t *testing.T) {
	good, refused := olderWork("c1", "pay"), olderWork("c1", "“*”")
	w := watch(t, "")
	w.hello(savedWith(good, savedUndo{stage.Opened, mustJSON(refused)}))
	w.keeps(good)
	w.use("undo", "")
	w.says("en", "curly quote")
	w.keeps(refused)
	w.use("redo", "")
	w.keeps(good)
}

func TestARefusedStoredRoomIsStoredAgainWhole(t *testing.T) {
	const waiting = `{"op":"send","key":"“waiting”"}`
	for name, work := range map[string]replay.Document{"text": olderWork("c1，c2", "pay"), "waiting command": olderWork("c1", "pay")} {
		v := openVenue(t)
		head := storedHead{Version: 1, Position: work.Position, Reach: work.Reach, Paused: true, Postponed: []json.RawMessage{json.RawMessage(waiting)}}
		v.records = Records{headKey: mustJSON(head), workKey: mustJSON(work)}
		v = v.mustRestart()
		presenter := v.join("p", true)
		presenter.control("pause", "")
		if presenter.look(); !strings.Contains(presenter.regions["source"], "key: mine") {
			t.Errorf("%s: the editor has %s", name, presenter.regions["source"])
		}
		work.Commands = append(work.Commands, replay.Entry{At: work.Position.Now, Command: json.RawMessage(waiting)})
		work.Position.Applied++
		if got := mustJSON(v.mustRestart().room.kept().Document()); string(got) != string(mustJSON(work)) {
			t.Errorf("%s: the room is now %s", name, got)
		}
	}
}

func TestFormsAndRequestsNameAMistypedCharacter(t *testing.T) {
	v := editor(t)
	v.applyControl(time.Time{}, "subscribe", string(mustJSON(edit{ID: "s", Address: "group", Name: "billing", Topic: "orders", Value: "“*”"})))
	if draft := v.state.choices[stage.Draft("s")]; !strings.Contains(draft, "curly quote “") {
		t.Errorf("the subscription form got %q", draft)
	}
	v.applyControl(time.Time{}, "send", `{"op":"send","topic":"orders","properties":"region=“east”"}`)
	if err := v.state.refusal; err == nil || !strings.Contains(err.Error(), "curly quote “") {
		t.Errorf("the send form got %v", err)
	}
	answer := NewHall(v.room).Request(time.Time{}, []byte(`{"op":"add","group":"billing","member":"c1，c2"}`), true).Step(time.Time{})
	if answer.Status != 422 || !strings.Contains(string(answer.Body), "run-together") {
		t.Errorf("the API answered %d %s", answer.Status, answer.Body)
	}
}

func TestTheScenarioTabTellsOfLinesAfterUntil(t *testing.T) {
	w := watch(t, "topics: [orders]\nscript: [{at: 2h, op: send}]\nuntil: 1h")
	w.use("tab", stage.ScenarioTab)
	page := ""
	for _, r := range w.viewer.regions() {
		page += string(r.draw())
	}
	if want := "1 script line is not done by until, 01:00:00"; !strings.Contains(page, want) {
		t.Errorf("the tab does not say %q", want)
	}
}
