package web

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/replay"
)

// restart is a new host on what this one has stored.
func (v *venue) restart(crashed bool) (*venue, error) {
	next := openVenue(v.t)
	next.now, next.records = v.now, maps.Clone(v.records)
	return next, next.Restore(next.records, crashed)
}

func (v *venue) mustRestart() *venue {
	v.t.Helper()
	next, err := v.restart(false)
	if err != nil {
		v.t.Fatal(err)
	}
	return next
}

func (v *venue) arrive() {
	for v.room.trip != nil {
		v.room.travel(v.now)
	}
}

func TestARestartAfterAnyActionLosesNothing(t *testing.T) {
	actions := [][2]string{
		{}, {}, {}, {}, {"seek", "2"}, {"step-back"}, {"step"}, {"undo"}, {"redo"}, {"restart"}, {"pause"}, {"play"},
		{"speed", "60"}, {"scene", "next"}, {"scene", "previous"}, {"audience", "sending"}, {"audience", "watching"},
	}
	random := rand.New(rand.NewPCG(1, 1))
	v := openVenue(t)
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
		if next.arrive(); next.state() != v.state() || next.room.player.LastEvent() != v.room.player.LastEvent() {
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
	v := openVenue(t)
	v.join("p", true).control("audience", "sending")
	v.join("g", false).send("")
	v = v.mustRestart()
	guest := v.join("g", false)
	guest.send("")
	guest.send("")
	if got := len(v.room.player.Commands()); got != 2 {
		t.Errorf("%d commands, want 2", got)
	}
}

func TestACommandThatWaitsForAReplayIsStored(t *testing.T) {
	v := openVenue(t)
	presenter := v.join("p", true)
	presenter.control("scene", "next")
	presenter.send(`,"count":10000,"every":"1s"`)
	presenter.control("seek", "9000000")
	if presenter.send(`,"key":"waiting"`); !v.room.Travelling() {
		t.Fatal("the replay was too short for the test")
	}
	v = v.mustRestart()
	if v.arrive(); !strings.Contains(v.state(), `{"at":9000000,"command":{"op":"send","key":"waiting"}}`) {
		t.Errorf("got %s", v.state())
	}
}

func TestAfterACrashTheWorkIsBehindUndo(t *testing.T) {
	v := openVenue(t)
	v.join("p", true).send("")
	v, _ = v.restart(true)
	presenter := v.join("again", true)
	emptied := len(v.mustRestart().room.player.Commands()) == 0
	if presenter.control("undo", ""); !emptied || len(v.room.player.Commands()) != 1 {
		t.Errorf("started over: %v; then %s", emptied, v.state())
	}
}

func sampleVenue(t *testing.T) *venue {
	t.Helper()
	v := openVenue(t)
	text, err := os.ReadFile("testdata/room-v1.json")
	if err != nil || json.Unmarshal(text, &v.records) != nil {
		t.Fatal("the sample cannot be read", err)
	}
	return v
}

func TestAStoredRoomOfVersion1Opens(t *testing.T) {
	v := sampleVenue(t).mustRestart()
	v.arrive()
	r := v.room
	if r.player.Position() != (replay.Position{Now: 5000, Applied: 3}) || r.world.Tallies("group", "billing")[1].Value != 2 {
		t.Errorf("at %+v with %+v", r.player.Position(), r.world.Tallies("group", "billing"))
	}
	if !r.pacer.Paused() || r.pacer.Speed() != 10 || !r.show.maySend || r.show.deck.at != 1 || len(r.history.undos) != 1 ||
		v.owners["1-2-3"].viewer.applied != 7 || v.audience["4-5-6"].viewer.applied != 1 {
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
		v := sampleVenue(t)
		v.records[c.key] = json.RawMessage(c.text)
		v, err := v.restart(false)
		presenter := v.join("p", true)
		presenter.look()
		if !errors.Is(err, c.want) || string(v.records[c.key]) != c.text || !strings.Contains(presenter.regions["timeline"], "The saved room cannot be opened") {
			t.Errorf("%s: got %v, and the record is now %s", c.text, err, v.records[c.key])
		}
	}
}
