package remoting_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/remoting"
)

// skip gives "dead", or the code of the refusal.
func (f *fixture) skip(group string) string {
	err := f.SkipToDeadLetter(f.Context(), group, 0)
	if refusal, is := errors.AsType[*scenario.Error](err); is {
		return refusal.Code
	} else if err != nil {
		return err.Error()
	}
	return "dead"
}

func TestSkippingToTheDeadLetterOfASimulatedGroup(t *testing.T) {
	f := serve(t, remoting.Config{})
	f.check(f.CreateTopic("orders", 1))
	f.do("{op: add, group: fails, subscribe: {orders: a}, handler: {rules: [{then: fail}]}}")
	f.do("{op: add, group: recovers, subscribe: {orders: b}, handler: {rules: [{when: 'reconsumeTimes < 3', then: fail}]}}")
	f.do("{op: advance, by: 1m}")
	f.same("before any message", f.skip("fails"), "nothing-to-skip")
	f.dial().send("k", "TAGS:a")
	f.same("fails", f.skip("fails"), "dead")
	f.same("its count", f.messages("%DLQ%fails")[0].ReconsumeTimes, 17)
	f.dial().send("k", "TAGS:b")
	f.same("recovers", f.skip("recovers"), "retry-succeeded")
}

func TestASkipWaitsForTheRealConsumerUntilItsContextEnds(t *testing.T) {
	withFakeTime(t, remoting.Config{}, func(c *client) {
		c.join().send("k")
		c.must(36, "group=billing offset=0 delayLevel=0", "")
		ctx, cancel := context.WithTimeout(c.Context(), 200*time.Millisecond)
		defer cancel()
		c.same("the error", c.SkipToDeadLetter(ctx, "billing", 0), context.DeadlineExceeded)
		c.same("retries", c.keys("%RETRY%billing"), "[k]")
	})
}

// A Java client raises a subscription's version at a rebalance. If the heartbeat that says so loses the race for its lock,
// pulls are refused until the next one, 30 s later.
func TestASkipOutwaitsAConsumerThatCannotPullUntilItsNextHeartbeat(t *testing.T) {
	for _, topic := range []string{"orders", "%RETRY%billing"} {
		withFakeTime(t, remoting.Config{}, func(c *client) {
			c.join().send("k")
			if topic != "orders" {
				c.must(11, pullFields(0), "")
				c.must(36, "group=billing offset=0 delayLevel=0", "")
			}
			ended := make(chan string, 1)
			go func() { ended <- c.skip("billing") }()
			pull := strings.NewReplacer("orders", topic, "subVersion=1", "subVersion=2").Replace(pullFields(0))
			for range 11 {
				c.same("a pull before the heartbeat", c.call(11, pull, "").Code, 25)
				time.Sleep(3 * time.Second)
			}
			c.must(34, "", strings.ReplaceAll(heartbeatBody, `"subVersion":1`, `"subVersion":2`))
			c.must(11, pull, "")
			time.Sleep(14 * time.Second) // the listener still has its own time
			position, err := strconv.ParseInt(c.messages(topic)[0].OffsetMsgID[16:], 16, 64)
			c.check(err)
			c.must(36, fmt.Sprintf("group=billing offset=%d delayLevel=-1", position), "")
			c.same(topic, <-ended, "dead")
		})
	}
}

func TestASkipGivesUpOnASilentConsumer(t *testing.T) {
	for _, test := range []struct {
		consumer string
		does     func(c *client)
		after    time.Duration
	}{
		{"that has pulled", func(c *client) { c.must(11, pullFields(0), "") }, 15 * time.Second},
		{"that has left", func(c *client) { c.must(35, "clientID=me consumerGroup=billing", "") }, 15 * time.Second},
		{"that never pulls", func(*client) {}, 50 * time.Second},
	} {
		withFakeTime(t, remoting.Config{}, func(c *client) {
			c.join().send("k")
			test.does(c)
			began := time.Now()
			go c.isClosed() // reads the calls to rebalance
			c.same("one "+test.consumer, c.skip("billing"), "consumer-silent")
			c.same("the wait for one "+test.consumer, time.Since(began).Round(time.Second), test.after)
		})
	}
}
