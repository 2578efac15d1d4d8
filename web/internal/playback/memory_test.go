package playback_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/stage"
)

func TestARoomThatOutgrowsTheBudgetWaitsAndThenGivesTheSameResult(t *testing.T) {
	w := roomtest.Sandbox(t, roomtest.UnreadScene)
	rival := roomtest.WithBudget(w.Room)
	rival.Hold(10 << 20)
	w.Control("speed", "60")
	w.Command(roomtest.LongSend(500, "1s"))
	w.Wait(20 * time.Second)
	w.WantNotice("Waiting for memory", "这至少需要")
	stoppedAt := w.Timeline().Recording().Position
	if w.Send(`"command":{"op":"send"}`); w.Viewer.Refusal() == nil || len(w.Timeline().Recording().Commands) != 1 {
		t.Error("a command was taken by a room with no world")
	}
	if w.Wait(20 * time.Second); w.Timeline().Recording().Position != stoppedAt || w.Room.Memory().Meter().Bytes() > budget.Own {
		t.Errorf("it waited at %v, and is now at %v with %d bytes", stoppedAt, w.Timeline().Recording().Position, w.Room.Memory().Meter().Bytes())
	}
	rival.Close()
	if !w.Wait(time.Minute) || w.World().Now() < 499_000 {
		t.Errorf("it has only got to %d", w.World().Now())
	}
	w.WantNotice("", "")
	w.WantResultOfItsRecording()
}

func TestARoomThatWaitsForMemoryCanBeRewoundOrRestarted(t *testing.T) {
	for control, value := range map[string]string{"seek": "5000", "restart": ""} {
		w := roomtest.Sandbox(t, roomtest.UnreadScene)
		roomtest.WithBudget(w.Room)
		w.Command(roomtest.LongSend(5000, "1s"))
		w.Control("seek", "5000000")
		w.Wait(time.Second)
		w.Control("pause", "")
		w.WantNotice("Waiting for memory", "正在等待内存")
		w.Control(control, value)
		w.Wait(time.Second)
		w.WantNotice("", "")
		w.WantResultOfItsRecording()
		w.Command(`{"op":"send"}`)
	}
}

func TestNoResultDependsOnOtherRooms(t *testing.T) {
	for seed := range uint64(6) {
		chance, w := rand.New(rand.NewPCG(seed, 1)), roomtest.Sandbox(t, `{topics: [orders], groups: [{name: billing, subscribe: {orders: "*"}}]}`)
		rival := roomtest.WithBudget(w.Room)
		w.Control("speed", "60")
		for range 30 {
			switch chance.IntN(8) {
			case 0:
				rival.Hold(chance.Int64N(14 << 20))
			case 1:
				w.Timeline().Suspend()
			case 2:
				w.Control("seek", fmt.Sprint(chance.IntN(100_000)))
			case 3:
				w.Control([]string{"play", "pause", "undo", "step-back", "next-timer", "pin"}[chance.IntN(6)], "")
			case 4:
				w.Control("run-until", stage.DeadLetter)
			default:
				w.Send(`"command":` + roomtest.LongSend(1+chance.IntN(300), []string{"0s", "100ms"}[chance.IntN(2)]))
			}
			w.Tick()
			if w.Wait(300 * time.Millisecond); !w.Timeline().Seeking() {
				w.World().RunUntil(w.World().Now()) // the rest of a burst
				w.WantResultOfItsRecording()
			}
		}
	}
}

func TestAHaltedRunSaysSoUntilItIsRewoundOrRestarted(t *testing.T) {
	for control, value := range map[string]string{"step-back": "", "seek": "500", "restart": ""} {
		w := roomtest.Sandbox(t, roomtest.LoopScene)
		w.Control("seek", "3600000")
		w.Wait(time.Second)
		w.Control("dismiss", "")
		if w.Control("play", ""); !w.Wait(time.Second) {
			t.Error("a halted room does not come to rest")
		}
		w.WantNotice("has become a dead letter 10000 times", "已达到上限")
		if w.World().Now() != w.Timeline().Player().LastEventAt() {
			t.Errorf("the clock has run on to %d", w.World().Now())
		}
		w.Control(control, value)
		w.Wait(time.Second / 2)
		w.WantNotice("", "")
		w.Command(`{"op":"send"}`)
	}
}

func TestASceneThatCannotFitIsRefusedBeforeItsWorldIsMade(t *testing.T) {
	parsed, err := scenario.Parse([]byte(roomtest.WideScene()))
	if err != nil {
		t.Fatal(err)
	}
	world, _ := engine.New(parsed)
	if guess := engine.StartBytes(parsed); guess < world.Bytes()*3/4 || guess > world.Bytes()*5/4 {
		t.Errorf("the guess is %d bytes, and the world holds %d", guess, world.Bytes())
	}

	w := roomtest.Sandbox(t, roomtest.UnreadScene)
	roomtest.WithBudget(w.Room)
	link, _ := json.Marshal(replay.Document{Version: 1, Scenario: roomtest.WideScene()})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w.Control("open-link", string(link))
	runtime.ReadMemStats(&after)
	if mistakes := w.Timeline().Mistakes(); mistakes == nil || !strings.Contains(mistakes.Error(), "MiB of memory") {
		t.Errorf("the note is %+v", w.Scrubber().Note)
	}
	if made := after.TotalAlloc - before.TotalAlloc; made > 12<<20 {
		t.Errorf("refusing it took %d bytes", made)
	}
}
