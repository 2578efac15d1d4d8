package shared

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/room"
)

// restart is a new host on what this one has stored.
func (v *host) restart(crashed bool) (*host, error) {
	next := openHost(v.t)
	next.now, next.records = v.now, maps.Clone(v.records)
	return next, next.Restore(next.records, crashed)
}

func (v *host) mustRestart() *host {
	v.t.Helper()
	next, err := v.restart(false)
	if err != nil {
		v.t.Fatal(err)
	}
	return next
}

func (v *host) arrive() {
	for v.room.Timeline().Seeking() {
		v.room.Timeline().ContinueSeek(v.now)
	}
}

func lastEvent(r *room.Room) event.ID {
	for e := range r.World().EventsBefore(0) {
		return e.ID
	}
	return 0
}

func TestARestartAfterAnyActionLosesNothing(t *testing.T) {
	actions := [][2]string{
		{}, {}, {}, {}, {"seek", "2"}, {"step-back"}, {"step"}, {"undo"}, {"redo"}, {"restart"}, {"pause"}, {"play"},
		{"speed", "60"}, {"scene", "next"}, {"scene", "previous"}, {"audience", "sending"}, {"audience", "watching"},
	}
	random := rand.New(rand.NewPCG(1, 1))
	v := openHost(t)
	presenter := v.join("p", true)
	for i := range 300 {
		v.now = v.now.Add(time.Duration(random.IntN(1500)) * time.Millisecond)
		action := actions[random.IntN(len(actions))]
		if action[0] == "" {
			presenter.send("")
		} else {
			presenter.control(action[0], action[1])
		}
		next := v.mustRestart()
		if next.arrive(); next.state() != v.state() || lastEvent(next.room) != lastEvent(v.room) {
			t.Fatalf("after action %d, %v:\ngot  %s\nwant %s", i, action, next.state(), v.state())
		}
		if i%20 == 0 {
			id := presenter.id
			v, presenter = next, next.join("p", true)
			presenter.id = id
		}
	}
}

func TestACommandThatIsSentAgainAfterARestartAppliesOnce(t *testing.T) {
	v := openHost(t)
	v.join("p", true).control("audience", "sending")
	v.join("g", false).send("")
	v = v.mustRestart()
	guest := v.join("g", false)
	guest.send("")
	guest.send("")
	if got := len(v.room.Timeline().Recording().Commands); got != 2 {
		t.Errorf("%d commands, want 2", got)
	}
}

func TestACommandThatWaitsForAReplayIsStored(t *testing.T) {
	v := openHost(t)
	presenter := v.join("p", true)
	presenter.control("scene", "next")
	presenter.send(`,"count":10000,"every":"1s"`)
	presenter.control("seek", "9000000")
	if presenter.send(`,"key":"waiting"`); !v.room.Timeline().Seeking() {
		t.Fatal("the replay was too short for the test")
	}
	v = v.mustRestart()
	if v.arrive(); !strings.Contains(v.state(), `{"at":9000000,"command":{"op":"send","key":"waiting"}}`) {
		t.Errorf("got %s", v.state())
	}
}

func TestAfterACrashTheWorkIsBehindUndo(t *testing.T) {
	v := openHost(t)
	v.join("p", true).send("")
	v, _ = v.restart(true)
	presenter := v.join("again", true)
	emptied := len(v.mustRestart().room.Timeline().Recording().Commands) == 0
	if presenter.control("undo", ""); !emptied || len(v.room.Timeline().Recording().Commands) != 1 {
		t.Errorf("started over: %v; then %s", emptied, v.state())
	}
}

func sampleHost(t *testing.T) *host {
	t.Helper()
	v := openHost(t)
	text, err := os.ReadFile("../testdata/room-v1.json")
	if err != nil || json.Unmarshal(text, &v.records) != nil {
		t.Fatal("the sample cannot be read", err)
	}
	return v
}

func TestAStoredRoomOfVersion1Opens(t *testing.T) {
	v := sampleHost(t).mustRestart()
	v.arrive()
	r := v.room.Timeline()
	if r.Position() != (replay.Position{Now: 5000, Applied: 3}) || r.World().Tallies("group", "billing")[1].Value != 2 {
		t.Errorf("at %+v with %+v", r.Position(), r.World().Tallies("group", "billing"))
	}
	if !r.Paused() || r.Speed() != 10 || !v.room.AudienceMaySend() || r.PlaylistIndex() != 1 || len(r.SavedUndos()) != 1 ||
		v.owners["1-2-3"].viewer.Applied != 7 || v.audience["4-5-6"].viewer.Applied != 1 {
		t.Errorf("got %s", v.state())
	}
}

func TestUnreadableRecordsAreReportedAndKept(t *testing.T) {
	for _, c := range []struct {
		key, text string
		want      error
	}{
		{"room", `{"version":2}`, replay.ErrTooNew},
		{"room", `{"version":1,"position":{"now":5000,"applied":9}}`, replay.ErrDamaged},
		{"work", `{"version":1,"scen`, replay.ErrDamaged},
		{"command/0001", `[`, replay.ErrDamaged},
		{"undo/0", `{"cause":"x"}`, replay.ErrDamaged},
	} {
		v := sampleHost(t)
		v.records[c.key] = json.RawMessage(c.text)
		v, err := v.restart(false)
		presenter := v.join("p", true)
		presenter.look()
		if !errors.Is(err, c.want) || string(v.records[c.key]) != c.text || !strings.Contains(presenter.regions["timeline"], "The saved room cannot be opened") {
			t.Errorf("%s: got %v, and the record is now %s", c.text, err, v.records[c.key])
		}
	}
}

func TestARefusedStoredRoomIsStoredAgainWhole(t *testing.T) {
	const waiting = `{"op":"send","key":"“waiting”"}`
	for name, work := range map[string]replay.Document{"text": roomtest.OlderWork("c1，c2", "pay"), "waiting command": roomtest.OlderWork("c1", "pay")} {
		v := openHost(t)
		head := storedHead{Version: 1, Position: work.Position, Reach: work.Reach, Paused: true, Postponed: []json.RawMessage{json.RawMessage(waiting)}}
		v.records = Records{headKey: must.JSON(head), workKey: must.JSON(work)}
		v = v.mustRestart()
		presenter := v.join("p", true)
		presenter.control("pause", "")
		if presenter.look(); !strings.Contains(presenter.regions["source"], "key: mine") {
			t.Errorf("%s: the editor has %s", name, presenter.regions["source"])
		}
		work.Commands = append(work.Commands, replay.Entry{At: work.Position.Now, Command: json.RawMessage(waiting)})
		work.Position.Applied++
		if got := must.JSON(v.mustRestart().room.Timeline().WorkToSave().Document()); string(got) != string(must.JSON(work)) {
			t.Errorf("%s: the room is now %s", name, got)
		}
	}
}
