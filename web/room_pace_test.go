package web

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
)

const oneGroup = `
topics: [{name: orders}]
groups: [{name: billing, subscribe: {orders: "*"}, handler: {takes: 20ms}}]
`

func between(t *testing.T, what string, got, low, high time.Duration) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s took %v, want %v to %v", what, got, low, high)
	}
}

func TestStoryDwellsOnEachHop(t *testing.T) {
	w := watch(t, "")
	w.command(sendPayment)
	w.wait(10 * time.Second)
	for _, hop := range []struct {
		leaves, lands event.Kind
		reason        string
	}{{event.Sending, event.Stored, "send"}, {event.Pulled, event.Delivered, ""}, {event.SendingBack, event.Stored, "retry-wait"}} {
		took := w.when(payment, hop.lands, hop.reason).Sub(w.when(payment, hop.leaves, ""))
		between(t, string(hop.leaves), took, 400*time.Millisecond, 1200*time.Millisecond)
	}
}

func TestStoryRunsAnyTimerOutWithinThreeSeconds(t *testing.T) {
	for _, level := range []int{1, 3, 9, 18} {
		w := watch(t, oneGroup)
		w.command(fmt.Sprintf(`{"op":"send","topic":"orders","delayLevel":%d}`, level))
		w.wait(10 * time.Second)
		took := w.when(1, event.Stored, "due").Sub(w.when(1, event.Stored, "delay"))
		between(t, fmt.Sprint("level ", level), took, time.Second, 3300*time.Millisecond)
	}
}

func TestClockStandsStillWithNoWait(t *testing.T) {
	for _, speed := range []string{"0", "1", "3600"} {
		w := watch(t, "")
		w.control("speed", speed)
		if !w.wake.IsZero() {
			t.Errorf("speed %s: the ready scene is not at rest", speed)
		}
		w.command(`{"op":"send","topic":"orders"}`)
		if !w.wait(20*time.Second) || w.room.pacer.Clock().Rate != 0 {
			t.Errorf("speed %s: still running after the message is done", speed)
		}
		w.when(payment, event.Handled, "succeed")
	}
}

func TestReadySceneShowsADeadLetterWithinHalfAMinute(t *testing.T) {
	w := watch(t, "")
	start := w.now
	w.command(sendPayment)
	if !w.wait(time.Minute) {
		t.Error("it never comes to rest")
	}
	between(t, "the dead letter", w.when(payment, event.Stored, "dead-letter").Sub(start), 10*time.Second, 30*time.Second)
	if told := w.room.told.event; told.Reason != "dead-letter" {
		t.Errorf("the last sentence is about %+v", told)
	}
}

func TestStoryFollowsOneMessageUnderLoad(t *testing.T) {
	w := watch(t, oneGroup)
	w.command(`{"op":"send","topic":"orders","count":2000,"every":"10ms"}`)
	followed := 0
	for range 600 {
		if w.wait(100 * time.Millisecond); followed == 0 {
			followed = w.room.pacer.Followed()
		}
		if len(w.room.told.motions) > maxMotions {
			t.Fatalf("%d motions at once", len(w.room.told.motions))
		}
	}
	hop := w.when(followed, event.Stored, "").Sub(w.when(followed, event.Sending, ""))
	between(t, "the followed message's hop", hop, 400*time.Millisecond, 1200*time.Millisecond)
	if !w.wait(30*time.Second) || w.room.world.View().Groups[0].Tally.Done != 2000 {
		t.Errorf("after 90 s: %+v", w.room.world.View().Groups[0].Tally)
	}
}

func TestFixedSpeedIsAMultipleOfRealTime(t *testing.T) {
	w := watch(t, oneGroup)
	w.control("speed", "60")
	start := w.now
	w.command(`{"op":"send","topic":"orders","delayLevel":9}`) // 5 min
	w.wait(10 * time.Second)
	between(t, "5 min at 60×", w.when(1, event.Stored, "due").Sub(start), 5*time.Second, 5100*time.Millisecond)
}

func TestPausedClockMovesOnlyByStepAndNextTimer(t *testing.T) {
	w := watch(t, oneGroup)
	w.control("pause", "")
	w.command(`{"op":"send","topic":"orders","delayLevel":18}`)
	for _, step := range []struct {
		control string
		now     int64
	}{{"pause", 0}, {"step", 1}, {"next-timer", 7_200_001}, {"step", 7_200_002}} {
		w.control(step.control, "")
		if !w.wait(time.Minute) || w.room.world.Now() != step.now {
			t.Fatalf("after %s the clock is at %d, want it at rest at %d", step.control, w.room.world.Now(), step.now)
		}
	}
}

const burst = "topics: [orders]\nscript: [{op: send, mode: oneway, count: 50000}]"

// A tick holds the room, so a long one keeps a page from its first frame and from Pause.
func TestABurstIsSpreadOverTicks(t *testing.T) {
	for _, speed := range []float64{pace.Story, 1, 3600} {
		room, err := NewRoom([]byte(burst))
		if err != nil {
			t.Fatal(err)
		}
		room.pacer.SetSpeed(speed)
		for now := time.Unix(1e9, 0); !now.IsZero(); {
			before := room.player.LastEvent()
			now = room.Tick(now)
			if events := room.player.LastEvent() - before; events > 60_000 {
				t.Fatalf("at speed %v one tick takes %d events", speed, events)
			}
		}
		if stored := room.world.Tallies("topic", "orders")[0]; stored.Value != 50_000 {
			t.Errorf("at speed %v the burst ends with %+v", speed, stored)
		}
	}
}

func TestACommandInTheMiddleOfABurstReplaysAlike(t *testing.T) {
	w := watch(t, burst)
	w.control("pause", "")
	if next, _ := w.room.world.NextInstant(); next != w.room.world.Now() {
		t.Fatal("the burst's first instant is already over")
	}
	w.command(`{"op":"send","key":"late"}`)
	again, err := replay.Play(w.room.parsed, w.room.player.Commands())
	if err != nil {
		t.Fatal(err)
	}
	for !again.RunTo(w.room.player.Position()) {
	}
	if !reflect.DeepEqual(again.World.Events(0), w.room.world.Events(0)) {
		t.Error("the replay has other events")
	}
}
