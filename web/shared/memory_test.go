package shared

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/sandbox"
)

func (v *host) request(command string) string {
	q := v.Request(v.now, []byte(command), true)
	for {
		answer := q.Step(v.now)
		if v.settle(); answer != nil {
			return fmt.Sprint(answer.Status, " ", string(answer.Body))
		}
	}
}

func (v *host) wantAnswer(command, want string) {
	v.t.Helper()
	if got := v.request(command); !strings.HasPrefix(got, want) {
		v.t.Fatalf("%.40s: got %s, want %s", command, got, want)
	}
}

func TestWhatTheBudgetHasNoRoomForIsRefusedAndLeavesNoTrace(t *testing.T) {
	const refused = `503 {"error":{"code":"no-memory","message":"this needs at least `
	v := openHost(t)
	roomtest.WithBudget(v.room)
	v.wantAnswer(roomtest.LongSend(100, "0s"), `200 {"t":0}`)
	v.wantAnswer(`{"op":"advance","by":"1s"}`, `200 {"t":1000}`)
	v.wantAnswer(strings.Replace(roomtest.LongSend(3000, "0s"), `"count"`, `"mode":"oneway","count"`, 1), refused)
	v.wantAnswer(roomtest.LongSend(3000, "1s"), `200 {"t":1000}`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, refused)
	v.wantAnswer(`{"op":"advance","by":"1s"}`, `200 {"t":2000}`)
	after := openHost(t)
	if err := after.Restore(v.records, false); err != nil || len(after.room.Timeline().Recording().Commands) != 2 || after.room.Timeline().Work().End().Now != 2000 {
		t.Errorf("stored are %d commands, up to %v: %v", len(after.room.Timeline().Recording().Commands), after.room.Timeline().Work().End(), err)
	}
}

func TestTheAPINeverAnswersDoneForAHaltedRun(t *testing.T) {
	v := openHost(t)
	if err := v.room.Timeline().Open([]byte(roomtest.LoopScene)); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{`{"op":"advance","by":"1h"}`, `{"op":"advance","by":"1s"}`, `{"op":"send"}`} {
		v.wantAnswer(command, `409 {"error":{"code":"halted","message":"the run has halted, because one message`)
	}
}

func TestPagesCountTowardsTheBudget(t *testing.T) {
	v := openHost(t)
	v.room.UseBudget(budget.New(4 << 20).Open())
	v.CompressFrames(func([]byte) []byte { return nil })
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
	if refused == 0 || v.room.Memory().Meter().Bytes() > 5<<20 || v.room.Timeline().Suspended() {
		t.Errorf("%d pages were refused, and the room holds %d bytes", refused, v.room.Memory().Meter().Bytes())
	}
	for id, s := range v.audience {
		s.connection.Leave(v.now)
		v.forget(v.audience, id)
	}
	if v.pages.bytes != 0 || len(v.pages.sharers) != 0 {
		t.Errorf("%d bytes are counted for pages that are gone", v.pages.bytes)
	}
}

func TestANewRoomWithAPageNeedsNothingThatIsShared(t *testing.T) {
	room, _ := sandbox.Open(nil)
	room.UseBudget(budget.New(0).Open())
	v := &host{Hub: NewHub(room), t: t, now: time.Unix(1e9, 0), records: Records{}}
	page := v.join("page", true)
	v.wantAnswer(`{"op":"send","count":20}`, "200")
	v.wantAnswer(`{"op":"advance","by":"1m"}`, "200")
	if _, err := page.Frame(v.now); err != nil || room.Timeline().Seeking() {
		t.Errorf("with %d bytes: %v", room.Memory().Meter().Bytes(), err)
	}
}

// The last release played such a scene, for as long as its memory lasted.
func TestStoredWorkThatIsPastALimitIsKeptWhole(t *testing.T) {
	for scene, want := range map[string]string{
		roomtest.WideScene(): "no-memory",
		strings.NewReplacer(`{name: u,`, `{name: v}, {name: u,`, `u: "*"`, `u: "*", v: "*"`).Replace(roomtest.WideScene()): "too-many-readers",
	} {
		v := openHost(t)
		v.records = Records{headKey: must.JSON(storedHead{Version: 1}), workKey: must.JSON(replay.Document{Version: 1, Scenario: scene})}
		if want == "no-memory" {
			roomtest.WithBudget(v.room)
		}
		if err := v.Restore(v.records, false); err != nil || v.room.Timeline().Mistakes() == nil || v.room.Timeline().Mistakes()[0].Code != want {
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
	v := openHost(t)
	v.room.World().LimitBytes(1 << 20)
	v.wantAnswer(roomtest.LongSend(500, "1s"), `200 {"t":0}`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, `200 {"limit":{"code":"too-many-bytes","message":"a run holds at most 1 MiB`)
	v.wantAnswer(`{"op":"advance","by":"1h"}`, `200 {"t":7200000}`)
	(&roomtest.Page{T: t, Room: v.room}).WantNotice("a command was cut short or left out at 00:01:", "被中止或跳过")
}
