package livemode

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/stage"
)

// pausedHost runs a simulated world whose clock only commands move. The browser suite has the real one.
type pausedHost struct {
	Host
	world *engine.World
}

func (h pausedHost) World() *engine.World        { return h.world }
func (h pausedHost) Status() stage.Live          { return stage.Live{Paused: true} }
func (h pausedHost) Do(c scenario.Command) error { return h.world.Do(c) }

func watchLive(t *testing.T, queues int) (*roomtest.Page, *history) {
	t.Helper()
	parsed, err := scenario.Parse(fmt.Appendf(nil, `
topics: [{name: orders, queues: %d}]
groups:
  - name: billing
    subscribe: {orders: "*"}
    maxReconsumeTimes: 1
    handler: {effect: charged, rules: [{when: "KEYS = 'poison'", then: fail}]}`, queues))
	if err != nil {
		t.Fatal(err)
	}
	world, err := engine.New(parsed)
	if err != nil {
		t.Fatal(err)
	}
	r := Open(pausedHost{world: world})
	return roomtest.View(t, r), &r.Mode().(mode).driver.history
}

func sendLive(w *roomtest.Page, key string) {
	w.Command(`{"op":"send","key":"` + key + `"}`)
	w.Command(`{"op":"advance","by":"1s"}`)
}

func TestALiveSnapshotDoesNotChangeWithTheWorld(t *testing.T) {
	w, past := watchLive(t, 2)
	sendLive(w, "first")
	sendLive(w, "poison")
	snapshot := past.last()
	before := must.JSON(snapshot.world)
	for i := range 40 {
		sendLive(w, "later-"+strconv.Itoa(i))
	}
	w.Command(`{"op":"set","group":"billing","maxReconsumeTimes":5,"subscribe":{"orders":"pay"}}`)
	w.Command(`{"op":"resend","group":"billing"}`)
	w.Command(`{"op":"kill","node":"billing-1"}`)
	w.Command(`{"op":"advance","by":"4d"}`)
	if after := must.JSON(snapshot.world); !bytes.Equal(before, after) {
		t.Errorf("the snapshot was\n%s\nand is\n%s", before, after)
	}
}

func TestTheLivePastCanBeSeenButNotChanged(t *testing.T) {
	w, _ := watchLive(t, 2)
	sendLive(w, "first")
	sendLive(w, "second")
	w.Control("seek", "500")
	if model := w.Viewer.ViewModel(); model.World.Groups[0].Tally.Done != 1 || model.Shown != 1 || w.World().Now() != 2000 {
		t.Fatalf("the page shows %+v of a world at %d", model.World.Groups[0].Tally, w.World().Now())
	}
	events := len(w.World().Events(0))
	for _, message := range []string{
		`"command":{"op":"send"}`, `"control":"send","value":"{\"op\":\"send\"}"`, `"control":"next-timer"`, `"control":"reset"`,
		`"control":"outcome","value":"{\"group\":\"billing\",\"then\":\"fail\"}"`, `"control":"skip-to-dead-letter","value":"billing"`,
	} {
		w.Send(message)
		if refusal, _ := errors.AsType[*scenario.Error](w.Viewer.Refusal()); refusal == nil || refusal.Code != "live-past" {
			t.Errorf("%s: %v", message, w.Viewer.Refusal())
		}
	}
	if len(w.World().Events(0)) != events {
		t.Error("the world changed")
	}
	w.Control("present", "")
	sendLive(w, "third")
}

func TestALiveRoomRefusesEveryControlThatReplays(t *testing.T) {
	w, _ := watchLive(t, 2)
	world := w.World()
	for _, name := range []string{"restart", "step", "step-back", "run-until", "undo", "open-link", "open-model", "apply-text", "pin", "hump", "speed"} {
		if w.Control(name, "1"); w.Viewer.Refusal() == nil || w.World() != world {
			t.Errorf("%s was not refused", name)
		}
	}
}

func TestTheLivePastIsBoundedAndKeepsFailuresLongest(t *testing.T) {
	for queues, most := range map[int]int{2: maxSnapshots, 64: maxSnapshotQueues / 64} {
		w, past := watchLive(t, queues)
		sendLive(w, "poison")
		for range 2 * maxSnapshots {
			sendLive(w, "fine")
		}
		marks := map[replay.Mark]int{}
		for _, stop := range past.stops() {
			marks[stop.Mark]++
		}
		if n := len(past.snapshots); n > most || n < most-8 || marks[replay.Failure] != 1 || marks[replay.DeadLetter] != 1 {
			t.Errorf("with %d queues: %d snapshots, marks %v", queues, n, marks)
		}
	}
}
