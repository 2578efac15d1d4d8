package broker

import (
	"testing"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

func TestDELAY1_ALevelBeyondTheTableIsLoweredToTwoHours(t *testing.T) {
	r := setup{}.start(t)
	r.send(message.Delay, "99")
	parked := r.lastStored()
	r.want("queue and seconds", "17 7200", parked.Queue, (parked.TagsCode-parked.StoredAt)/second)
}

func TestDELAY2_ADelayedMessageIsParkedAndThenCopied(t *testing.T) {
	r := setup{}.start(t)
	r.send(message.Delay, "2")
	parked := r.lastStored()
	r.want("parked", "SCHEDULE_TOPIC_XXXX 1 orders", parked.Topic, parked.Queue, parked.Properties.Value("REAL_TOPIC"))
	r.until(parked.StoredAt + 5*second - 1)
	r.want("just before it is due", "0", r.count("orders"))
	r.wait(101) // a lane may be 100 ms late (DELAY-3)
	copied := r.lastStored()
	r.want("the copy's topic and msgId", "orders "+parked.ID(), copied.Topic, copied.ID())
}

func TestDELAY7_ACrashRepeatsTheDeliveriesSinceTheLastSave(t *testing.T) {
	for _, c := range []struct {
		at     int64
		how    sim.Ending
		copies string
	}{{9 * second, sim.Kill, "2"}, {11 * second, sim.Kill, "1"}, {9 * second, sim.Stop, "1"}} {
		r := setup{}.start(t)
		r.send(message.Delay, "1")
		r.until(c.at)
		r.restart(c.how)
		r.wait(2 * second)
		r.want("copies", c.copies, r.count("orders"))
	}
}

func TestTIMER1_ALevelBeatsATimerAnd49IgnoresOne(t *testing.T) {
	r := setup{}.start(t)
	r.send(message.TimerDelaySec, "60")
	r.want("a timer", "rmq_sys_wheel_timer", r.lastStored().Topic)
	r.send(message.TimerDelaySec, "60", message.Delay, "1")
	r.want("with a level", "SCHEDULE_TOPIC_XXXX", r.lastStored().Topic)

	r = setup{v4: true}.start(t)
	r.send(message.TimerDelaySec, "60")
	r.want("in 4.9", "orders", r.lastStored().Topic)
}

func TestTIMER2_ThreeDaysIsTheLongestTimer(t *testing.T) {
	r := setup{}.start(t)
	r.want("codes", "0 13", r.send(message.TimerDelaySec, "259200").Code, r.send(message.TimerDelaySec, "259201").Code)
}

func TestTIMER3_TimersFireByTheirTimeAndNeverEarly(t *testing.T) {
	r := setup{}.start(t)
	r.send(message.TimerDelaySec, "20", message.Keys, "later")
	r.send(message.TimerDelaySec, "10", message.Keys, "sooner")
	r.until(10 * second)
	r.want("early", "0", r.count("orders"))
	r.until(11 * second)
	r.want("first", "1 sooner", r.count("orders"), r.lastStored().Label().Key)
	r.until(21 * second)
	r.want("second", "2 later", r.count("orders"), r.lastStored().Label().Key)
}
