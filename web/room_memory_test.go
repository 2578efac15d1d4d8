package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

const (
	unreadScene = "topics: [orders]"
	loopScene   = `{topics: [orders], script: [{at: 1s, op: send}], groups: [
		{name: billing, subscribe: {orders: "*", "%DLQ%billing": "*"}, handler: {rules: [{then: dead-letter}]}}]}`
)

// longSend is a send of messages of 10 kB, each with a text of its own.
func longSend(count int, every string) string {
	return fmt.Sprintf(`{"op":"send","body":"{n}%s","count":%d,"every":%q}`, strings.Repeat("x", 10_000), count, every)
}

// withBudget gives a room 12 MiB to share with a rival.
func withBudget(r *Room) (rival *budget.Account) {
	shared := budget.New(12 << 20)
	r.UseBudget(shared.Open())
	return shared.Open()
}

func (w *watcher) notice(lang string) string {
	viewer := w.room.NewViewer(lang)
	for _, r := range viewer.regions() {
		if r.name == "halt" {
			return string(r.draw())
		}
	}
	return "there is no such region"
}

func (w *watcher) wantNotice(english, chinese string) {
	w.t.Helper()
	for lang, want := range map[string]string{"en": english, "zh": chinese} {
		if got := w.notice(lang); !strings.Contains(got, want) || want == "" && got != "" {
			w.t.Errorf("the notice in %s is %q, want %q", lang, got, want)
		}
	}
}

// wantResultOfItsRecording compares the room with a replay that has no budget.
func (w *watcher) wantResultOfItsRecording() {
	w.t.Helper()
	recording := w.room.Recording()
	free, _ := replay.Play(w.room.parsed, recording.Commands)
	for !free.RunTo(recording.Position) {
	}
	if w.room.Travelling() || !reflect.DeepEqual(w.room.world.Events(0), free.World.Events(0)) {
		w.t.Fatalf("at %+v the room has %d events, and its recording gives %d others", recording.Position, w.room.player.LastEvent(), free.LastEvent())
	}
}

func (v *venue) request(command string) string {
	q := v.Request(v.now, []byte(command), true)
	for {
		answer := q.Step(v.now)
		if v.settle(); answer != nil {
			return fmt.Sprint(answer.Status, " ", string(answer.Body))
		}
	}
}

func (v *venue) wantAnswer(command, want string) {
	v.t.Helper()
	if got := v.request(command); !strings.HasPrefix(got, want) {
		v.t.Fatalf("%.40s: got %s, want %s", command, got, want)
	}
}

func TestARoomThatOutgrowsTheBudgetWaitsAndThenGivesTheSameResult(t *testing.T) {
	w := watch(t, unreadScene)
	rival := withBudget(w.room)
	rival.Hold(10 << 20)
	w.control("speed", "60")
	w.command(longSend(500, "1s"))
	w.wait(20 * time.Second)
	w.wantNotice("Waiting for memory", "这至少需要")
	stoppedAt := w.room.Recording().Position
	if w.send(`"command":{"op":"send"}`); w.viewer.state.refusal == nil || len(w.room.Recording().Commands) != 1 {
		t.Error("a command was taken by a room with no world")
	}
	if w.wait(20 * time.Second); w.room.Recording().Position != stoppedAt || w.room.bytes() > budget.Own {
		t.Errorf("it waited at %v, and is now at %v with %d bytes", stoppedAt, w.room.Recording().Position, w.room.bytes())
	}
	rival.Close()
	if !w.wait(time.Minute) || w.room.world.Now() < 499_000 {
		t.Errorf("it has only got to %d", w.room.world.Now())
	}
	w.wantNotice("", "")
	w.wantResultOfItsRecording()
}

func TestARoomThatWaitsForMemoryCanBeRewoundOrRestarted(t *testing.T) {
	for control, value := range map[string]string{"seek": "5000", "restart": ""} {
		w := watch(t, unreadScene)
		withBudget(w.room)
		w.command(longSend(5000, "1s"))
		w.control("seek", "5000000")
		w.wait(time.Second)
		w.control("pause", "")
		w.wantNotice("Waiting for memory", "正在等待内存")
		w.control(control, value)
		w.wait(time.Second)
		w.wantNotice("", "")
		w.wantResultOfItsRecording()
		w.command(`{"op":"send"}`)
	}
}

func TestWhatTheBudgetHasNoRoomForIsRefusedAndLeavesNoTrace(t *testing.T) {
	const refused = `503 {"error":{"code":"no-memory","message":"this needs at least `
	v := openVenue(t)
	withBudget(v.room)
	v.wantAnswer(longSend(100, "0s"), `200 {"t":0}`)
	v.wantAnswer(`{"op":"advance","by":"1s"}`, `200 {"t":1000}`)
	v.wantAnswer(strings.Replace(longSend(3000, "0s"), `"count"`, `"mode":"oneway","count"`, 1), refused)
	v.wantAnswer(longSend(3000, "1s"), `200 {"t":1000}`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, refused)
	v.wantAnswer(`{"op":"advance","by":"1s"}`, `200 {"t":2000}`)
	after := openVenue(t)
	if err := after.Restore(v.records, false); err != nil || len(after.room.Recording().Commands) != 2 || after.room.work().End().Now != 2000 {
		t.Errorf("stored are %d commands, up to %v: %v", len(after.room.Recording().Commands), after.room.work().End(), err)
	}
}

func TestNoResultDependsOnOtherRooms(t *testing.T) {
	for seed := range uint64(6) {
		chance, w := rand.New(rand.NewPCG(seed, 1)), watch(t, string(talk[1].Source))
		rival := withBudget(w.room)
		w.control("speed", "60")
		for range 30 {
			switch chance.IntN(8) {
			case 0:
				rival.Hold(chance.Int64N(14 << 20))
			case 1:
				w.room.Shelve()
			case 2:
				w.control("seek", fmt.Sprint(chance.IntN(100_000)))
			case 3:
				w.control([]string{"play", "pause", "undo", "step-back", "next-timer", "pin"}[chance.IntN(6)], "")
			case 4:
				w.control("run-until", stage.DeadLetter)
			default:
				w.send(`"command":` + longSend(1+chance.IntN(300), []string{"0s", "100ms"}[chance.IntN(2)]))
			}
			w.tick()
			if w.wait(300 * time.Millisecond); !w.room.Travelling() {
				w.room.world.RunUntil(w.room.world.Now()) // the rest of a burst
				w.wantResultOfItsRecording()
			}
		}
	}
}

func TestAWhatIfRunThatDoesNotFitIsStoppedAndTheRoomGoesOn(t *testing.T) {
	w := watch(t, unreadScene)
	withBudget(w.room)
	w.control("pause", "")
	w.command(longSend(3000, "1ms"))
	w.control("pin", "")
	w.wait(time.Second)
	if w.room.note.Kind != stage.WhatIfStopped || w.room.workshop.pin != nil {
		t.Errorf("the note is %+v", w.room.note)
	}
	w.wantResultOfItsRecording()
}

func TestAWhatIfRunThatHaltsIsNotTakenForAWholeOne(t *testing.T) {
	w := watch(t, strings.Replace(loopScene, "{topics", "{until: 1h, topics", 1))
	w.control("pause", "")
	w.control("pin", "")
	w.wait(time.Second)
	if outcome := w.room.workshop.pin.Outcome; outcome == nil || !outcome.CutShort || outcome.End >= 3_600_000 {
		t.Errorf("the outcome is %+v", outcome)
	}
}

func TestAHaltedRunSaysSoUntilItIsRewoundOrRestarted(t *testing.T) {
	for control, value := range map[string]string{"step-back": "", "seek": "500", "restart": ""} {
		w := watch(t, loopScene)
		w.control("seek", "3600000")
		w.wait(time.Second)
		w.control("dismiss", "")
		if w.control("play", ""); !w.wait(time.Second) {
			t.Error("a halted room does not come to rest")
		}
		w.wantNotice("has become a dead letter 10000 times", "已达到上限")
		if w.room.world.Now() != w.room.player.LastEventAt() {
			t.Errorf("the clock has run on to %d", w.room.world.Now())
		}
		w.control(control, value)
		w.wait(time.Second / 2)
		w.wantNotice("", "")
		w.command(`{"op":"send"}`)
	}
}

func TestTheAPINeverAnswersDoneForAHaltedRun(t *testing.T) {
	v := openVenue(t)
	if err := v.room.Open([]byte(loopScene)); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{`{"op":"advance","by":"1h"}`, `{"op":"advance","by":"1s"}`, `{"op":"send"}`} {
		v.wantAnswer(command, `409 {"error":{"code":"halted","message":"the run has halted, because one message`)
	}
}

// wideScene has 64 broadcast members, each with every one of 1,024 queues.
func wideScene() string {
	members := make([]string, 64)
	for i := range members {
		members[i] = fmt.Sprint("c", i)
	}
	return `{brokers: [a, b, c, d, e, f, g, h], topics: [{name: t, queues: 64}, {name: u, queues: 64}],
		groups: [{name: all, messageModel: BROADCASTING, subscribe: {t: "*", u: "*"}, members: [` + strings.Join(members, ", ") + `]}]}`
}

func TestASceneThatCannotFitIsRefusedBeforeItsWorldIsMade(t *testing.T) {
	parsed, err := scenario.Parse([]byte(wideScene()))
	if err != nil {
		t.Fatal(err)
	}
	world, _ := engine.New(parsed)
	if guess := engine.StartBytes(parsed); guess < world.Bytes()*3/4 || guess > world.Bytes()*5/4 {
		t.Errorf("the guess is %d bytes, and the world holds %d", guess, world.Bytes())
	}

	w := watch(t, unreadScene)
	withBudget(w.room)
	link, _ := json.Marshal(replay.Document{Version: 1, Scenario: wideScene()})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w.control("open-link", string(link))
	runtime.ReadMemStats(&after)
	if refused := w.room.refused; refused == nil || !strings.Contains(refused.mistakes.Error(), "MiB of memory") {
		t.Errorf("the note is %+v", w.room.note)
	}
	if made := after.TotalAlloc - before.TotalAlloc; made > 12<<20 {
		t.Errorf("refusing it took %d bytes", made)
	}
}

func TestPagesCountTowardsTheBudget(t *testing.T) {
	v := openVenue(t)
	v.room.UseBudget(budget.New(4 << 20).Open())
	v.PackFrames(func([]byte) []byte { return nil })
	var pages []*attendee
	for i := range 500 {
		pages = append(pages, v.join(fmt.Sprint(i), false))
	}
	for _, a := range pages {
		if _, err := a.Frame(v.now); err != nil {
			t.Fatalf("pages that share a picture do not fit: %v", err)
		}
	}
	refused := 0
	for i, a := range pages { // each now gets a picture of its own
		a.act(fmt.Sprintf(`"ack":1,"control":"why-ask","value":"{\"subject\":\"%d%s\"}"`, i, strings.Repeat("x", 10_000)))
		if _, err := a.Frame(v.now); errors.Is(err, ErrFull) {
			refused++
		}
	}
	if refused == 0 || v.room.bytes() > 5<<20 || v.room.shelved() {
		t.Errorf("%d pages were refused, and the room holds %d bytes", refused, v.room.bytes())
	}
	for id, s := range v.audience {
		s.guest.Leave(v.now)
		v.forget(v.audience, id)
	}
	if v.room.memory.pages != 0 || len(v.pages.sharers) != 0 {
		t.Errorf("%d bytes are counted for pages that are gone", v.room.memory.pages)
	}
}

func TestANewRoomWithAPageNeedsNothingThatIsShared(t *testing.T) {
	room, _ := NewRoom(nil)
	room.UseBudget(budget.New(0).Open())
	v := &venue{Hall: NewHall(room), t: t, now: time.Unix(1e9, 0), records: Records{}}
	page := v.join("page", true)
	v.wantAnswer(`{"op":"send","count":20}`, "200")
	v.wantAnswer(`{"op":"advance","by":"1m"}`, "200")
	if _, err := page.Frame(v.now); err != nil || room.Travelling() {
		t.Errorf("with %d bytes: %v", room.bytes(), err)
	}
}

func TestALongKeyDoesNotMultiplyIntoAHugePicture(t *testing.T) {
	for tab, op := range map[string]string{"logs": "send", "app": "order"} {
		w := watch(t, `{topics: [t], script: [{op: `+op+`, count: 60, key: "{n}`+strings.Repeat("<", 240_000)+`"}]}`)
		w.control("seek", "1000")
		w.control("tab", tab)
		frame := string(w.viewer.Frame())
		if len(frame) > 7<<20 || !strings.Contains(frame, "too large to draw") || !strings.Contains(frame, `value="journey"`) {
			t.Errorf("the frame with the tab %s has %d bytes, and must say why and keep the other tabs", tab, len(frame))
		}
	}
}

// The last release played such a scene, for as long as its memory lasted.
func TestStoredWorkThatIsPastALimitIsKeptWhole(t *testing.T) {
	for scene, want := range map[string]string{
		wideScene(): "no-memory",
		strings.NewReplacer(`{name: u,`, `{name: v}, {name: u,`, `u: "*"`, `u: "*", v: "*"`).Replace(wideScene()): "too-many-readers",
	} {
		v := openVenue(t)
		v.records = Records{headKey: mustJSON(storedHead{Version: 1}), workKey: mustJSON(replay.Document{Version: 1, Scenario: scene})}
		if want == "no-memory" {
			withBudget(v.room)
		}
		if err := v.Restore(v.records, false); err != nil || v.room.refused == nil || v.room.refused.mistakes[0].Code != want {
			t.Fatalf("want %s, got %v", want, err)
		}
		v.request(`{"op":"send"}`)
		v.join("page", true).act(`"control":"pause"`)
		if !strings.Contains(string(v.records[workKey]), "BROADCASTING") {
			t.Errorf("after %s, the stored work is %s", want, v.records[workKey])
		}
	}
}

func TestASendThatALimitCutsShortIsNotPassedOverInSilence(t *testing.T) {
	v := openVenue(t)
	v.room.world.LimitBytes(1 << 20)
	v.wantAnswer(longSend(500, "1s"), `200 {"t":0}`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, `200 {"limit":{"code":"too-many-bytes","message":"a run holds at most 1 MiB`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, `200 {"t":7200000}`)
	(&watcher{t: t, room: v.room}).wantNotice("a command was cut short or left out at 00:01:", "被中止或跳过")
}
