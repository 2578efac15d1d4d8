package web

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// stillHost runs a simulated world whose clock only commands move. The browser suite has the real one.
type stillHost struct {
	LiveHost
	world *engine.World
}

func (h stillHost) World() *engine.World        { return h.world }
func (h stillHost) Status() stage.Live          { return stage.Live{Paused: true} }
func (h stillHost) Do(c scenario.Command) error { return h.world.Do(c) }

func watchLive(t *testing.T, queues int) *watcher {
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
	room := NewLiveRoom(stillHost{world: world})
	return &watcher{t: t, room: room, viewer: room.NewViewer("en"), now: time.Unix(1e9, 0)}
}

func (w *watcher) sendLive(key string) {
	w.command(`{"op":"send","key":"` + key + `"}`)
	w.command(`{"op":"advance","by":"1s"}`)
}

func (w *watcher) album() *album { return &w.room.live.(*liveRoom).album }

func TestALivePictureDoesNotChangeWithTheWorld(t *testing.T) {
	w := watchLive(t, 2)
	w.sendLive("first")
	w.sendLive("poison")
	picture := w.album().last()
	before := mustJSON(picture.world)
	for i := range 40 {
		w.sendLive("later-" + strconv.Itoa(i))
	}
	w.command(`{"op":"set","group":"billing","maxReconsumeTimes":5,"subscribe":{"orders":"pay"}}`)
	w.command(`{"op":"resend","group":"billing"}`)
	w.command(`{"op":"kill","node":"billing-1"}`)
	w.command(`{"op":"advance","by":"4d"}`)
	if after := mustJSON(picture.world); !bytes.Equal(before, after) {
		t.Errorf("the picture was\n%s\nand is\n%s", before, after)
	}
}

func TestTheLivePastCanBeSeenButNotChanged(t *testing.T) {
	w := watchLive(t, 2)
	w.sendLive("first")
	w.sendLive("second")
	w.control("seek", "500")
	if scene := w.room.scene(w.viewer.state); scene.World.Groups[0].Tally.Done != 1 || scene.Shown != 1 || w.room.world.Now() != 2000 {
		t.Fatalf("the page shows %+v of a world at %d", scene.World.Groups[0].Tally, w.room.world.Now())
	}
	events := len(w.room.world.Events(0))
	for _, message := range []string{
		`"command":{"op":"send"}`, `"control":"send","value":"{\"op\":\"send\"}"`, `"control":"next-timer"`, `"control":"reset"`,
		`"control":"outcome","value":"{\"group\":\"billing\",\"then\":\"fail\"}"`, `"control":"skip-to-dead-letter","value":"billing"`,
	} {
		w.send(message)
		if refusal, _ := errors.AsType[*scenario.Error](w.viewer.state.refusal); refusal == nil || refusal.Code != "live-past" {
			t.Errorf("%s: %v", message, w.viewer.state.refusal)
		}
	}
	if len(w.room.world.Events(0)) != events {
		t.Error("the world changed")
	}
	w.control("present", "")
	w.sendLive("third")
}

func TestALiveRoomRefusesEveryControlThatReplays(t *testing.T) {
	w := watchLive(t, 2)
	world := w.room.world
	for _, name := range []string{"restart", "step", "step-back", "run-until", "undo", "open-link", "open-scene", "apply-text", "pin", "hump", "speed"} {
		if w.control(name, "1"); w.viewer.state.refusal == nil || w.room.world != world {
			t.Errorf("%s was not refused", name)
		}
	}
}

func TestTheLivePastIsBoundedAndKeepsFailuresLongest(t *testing.T) {
	for queues, most := range map[int]int{2: maxStills, 64: maxStillQueues / 64} {
		w := watchLive(t, queues)
		w.sendLive("poison")
		for range 2 * maxStills {
			w.sendLive("fine")
		}
		marks := map[replay.Mark]int{}
		for _, stop := range w.album().stops() {
			marks[stop.Mark]++
		}
		if n := len(w.album().stills); n > most || n < most-8 || marks[replay.Failure] != 1 || marks[replay.DeadLetter] != 1 {
			t.Errorf("with %d queues: %d pictures, marks %v", queues, n, marks)
		}
	}
}
