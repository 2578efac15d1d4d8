package playback_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/narration"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/sandbox"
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
	w := roomtest.Sandbox(t, "")
	w.Command(roomtest.SendPayment)
	w.Wait(10 * time.Second)
	for _, hop := range []struct {
		leaves, lands event.Kind
		reason        string
	}{{event.Sending, event.Stored, "send"}, {event.Pulled, event.Delivered, ""}, {event.SendingBack, event.Stored, "retry-wait"}} {
		took := w.When(roomtest.Payment, hop.lands, hop.reason).Sub(w.When(roomtest.Payment, hop.leaves, ""))
		between(t, string(hop.leaves), took, 400*time.Millisecond, 1200*time.Millisecond)
	}
}

func TestStoryRunsAnyTimerOutWithinThreeSeconds(t *testing.T) {
	for _, level := range []int{1, 3, 9, 18} {
		w := roomtest.Sandbox(t, oneGroup)
		w.Command(fmt.Sprintf(`{"op":"send","topic":"orders","delayLevel":%d}`, level))
		w.Wait(10 * time.Second)
		took := w.When(1, event.Stored, "due").Sub(w.When(1, event.Stored, "delay"))
		between(t, fmt.Sprint("level ", level), took, time.Second, 3300*time.Millisecond)
	}
}

func TestClockStandsStillWithNoWait(t *testing.T) {
	for _, speed := range []string{"0", "1", "3600"} {
		w := roomtest.Sandbox(t, "")
		w.Control("speed", speed)
		if !w.Wake.IsZero() {
			t.Errorf("speed %s: the ready scene is not at rest", speed)
		}
		w.Command(`{"op":"send","topic":"orders"}`)
		if !w.Wait(20*time.Second) || w.Timeline().Clock().Rate != 0 {
			t.Errorf("speed %s: still running after the message is done", speed)
		}
		w.When(roomtest.Payment, event.Handled, "succeed")
	}
}

func TestReadySceneShowsADeadLetterWithinHalfAMinute(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	start := w.Now
	w.Command(roomtest.SendPayment)
	if !w.Wait(time.Minute) {
		t.Error("it never comes to rest")
	}
	between(t, "the dead letter", w.When(roomtest.Payment, event.Stored, "dead-letter").Sub(start), 10*time.Second, 30*time.Second)
	if told := w.Timeline().Narration().Event; told.Reason != "dead-letter" {
		t.Errorf("the last sentence is about %+v", told)
	}
}

func TestStoryFollowsOneMessageUnderLoad(t *testing.T) {
	w := roomtest.Sandbox(t, oneGroup)
	w.Command(`{"op":"send","topic":"orders","count":2000,"every":"10ms"}`)
	followed := 0
	for range 600 {
		if w.Wait(100 * time.Millisecond); followed == 0 {
			followed = w.Timeline().Pacer().Followed()
		}
		if len(w.Timeline().Narration().Motions) > narration.MaxMotions {
			t.Fatalf("%d motions at once", len(w.Timeline().Narration().Motions))
		}
	}
	hop := w.When(followed, event.Stored, "").Sub(w.When(followed, event.Sending, ""))
	between(t, "the followed message's hop", hop, 400*time.Millisecond, 1200*time.Millisecond)
	if !w.Wait(30*time.Second) || w.World().View().Groups[0].Tally.Done != 2000 {
		t.Errorf("after 90 s: %+v", w.World().View().Groups[0].Tally)
	}
}

func TestFixedSpeedIsAMultipleOfRealTime(t *testing.T) {
	w := roomtest.Sandbox(t, oneGroup)
	w.Control("speed", "60")
	start := w.Now
	w.Command(`{"op":"send","topic":"orders","delayLevel":9}`) // 5 min
	w.Wait(10 * time.Second)
	between(t, "5 min at 60×", w.When(1, event.Stored, "due").Sub(start), 5*time.Second, 5100*time.Millisecond)
}

func TestPausedClockMovesOnlyByStepAndNextTimer(t *testing.T) {
	w := roomtest.Sandbox(t, oneGroup)
	w.Control("pause", "")
	w.Command(`{"op":"send","topic":"orders","delayLevel":18}`)
	for _, step := range []struct {
		control string
		now     int64
	}{{"pause", 0}, {"step", 1}, {"next-timer", 7_200_001}, {"step", 7_200_002}} {
		w.Control(step.control, "")
		if !w.Wait(time.Minute) || w.World().Now() != step.now {
			t.Fatalf("after %s the clock is at %d, want it at rest at %d", step.control, w.World().Now(), step.now)
		}
	}
}

const burst = "topics: [orders]\nscript: [{op: send, mode: oneway, count: 50000}]"

// A tick holds the room, so a long one keeps a page from its first frame and from Pause.
func TestABurstIsSpreadOverTicks(t *testing.T) {
	for _, speed := range []float64{pace.Story, 1, 3600} {
		room, err := sandbox.Open([]byte(burst))
		if err != nil {
			t.Fatal(err)
		}
		room.Timeline().SetSpeed(speed)
		for now := time.Unix(1e9, 0); !now.IsZero(); {
			before := room.Timeline().Player().LastEvent()
			now = room.Tick(now)
			if events := room.Timeline().Player().LastEvent() - before; events > 60_000 {
				t.Fatalf("at speed %v one tick takes %d events", speed, events)
			}
		}
		if stored := room.World().Tallies("topic", "orders")[0]; stored.Value != 50_000 {
			t.Errorf("at speed %v the burst ends with %+v", speed, stored)
		}
	}
}

func TestACommandInTheMiddleOfABurstReplaysAlike(t *testing.T) {
	w := roomtest.Sandbox(t, burst)
	w.Control("pause", "")
	if next, _ := w.World().NextInstant(); next != w.World().Now() {
		t.Fatal("the burst's first instant is already over")
	}
	w.Command(`{"op":"send","key":"late"}`)
	again, err := replay.Play(w.Timeline().Scenario(), w.Timeline().Recording().Commands)
	if err != nil {
		t.Fatal(err)
	}
	for !again.RunTo(w.Timeline().Position()) {
	}
	if !reflect.DeepEqual(again.World.Events(0), w.World().Events(0)) {
		t.Error("the replay has other events")
	}
}
