package livehost_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting/remotingtest"
)

// skip gives "dead", or the code of the refusal.
func skip(f *remotingtest.Fixture, group string) string {
	err := f.SkipToDeadLetter(f.Context(), group, 0)
	if refusal, is := errors.AsType[*scenario.Error](err); is {
		return refusal.Code
	} else if err != nil {
		return err.Error()
	}
	return "dead"
}

func TestSkippingToTheDeadLetterOfASimulatedGroup(t *testing.T) {
	f := remotingtest.Serve(t, livehost.Config{})
	f.Check(f.CreateTopic("orders", 1))
	f.Command("{op: add, group: fails, subscribe: {orders: a}, handler: {rules: [{then: fail}]}}")
	f.Command("{op: add, group: recovers, subscribe: {orders: b}, handler: {rules: [{when: 'reconsumeTimes < 3', then: fail}]}}")
	f.Command("{op: advance, by: 1m}")
	f.Same("before any message", skip(f, "fails"), "nothing-to-skip")
	f.Dial().Send("k", "TAGS:a")
	f.Same("fails", skip(f, "fails"), "dead")
	f.Same("its count", f.Stored("%DLQ%fails")[0].ReconsumeTimes, 17)
	f.Dial().Send("k", "TAGS:b")
	f.Same("recovers", skip(f, "recovers"), "retry-succeeded")
}

func TestASkipWaitsForTheRealConsumerUntilItsContextEnds(t *testing.T) {
	remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
		c.Join().Send("k")
		c.Must(36, "group=billing offset=0 delayLevel=0", "")
		ctx, cancel := context.WithTimeout(c.Context(), 200*time.Millisecond)
		defer cancel()
		c.Same("the error", c.SkipToDeadLetter(ctx, "billing", 0), context.DeadlineExceeded)
		c.Same("retries", c.Keys("%RETRY%billing"), "[k]")
	})
}

// A Java client raises a subscription's version at a rebalance. If the heartbeat that says so loses the race for its lock,
// pulls are refused until the next one, 30 s later.
func TestASkipOutwaitsAConsumerThatCannotPullUntilItsNextHeartbeat(t *testing.T) {
	for _, topic := range []string{"orders", "%RETRY%billing"} {
		remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
			c.Join().Send("k")
			if topic != "orders" {
				c.Must(11, remotingtest.PullFields(0), "")
				c.Must(36, "group=billing offset=0 delayLevel=0", "")
			}
			ended := make(chan string, 1)
			go func() { ended <- skip(c.Fixture, "billing") }()
			pull := strings.NewReplacer("orders", topic, "subVersion=1", "subVersion=2").Replace(remotingtest.PullFields(0))
			for range 11 {
				c.Same("a pull before the heartbeat", c.Call(11, pull, "").Code, 25)
				time.Sleep(3 * time.Second)
			}
			c.Must(34, "", strings.ReplaceAll(remotingtest.HeartbeatBody, `"subVersion":1`, `"subVersion":2`))
			c.Must(11, pull, "")
			time.Sleep(14 * time.Second) // the listener still has its own time
			position, err := strconv.ParseInt(c.Stored(topic)[0].OffsetMsgID[16:], 16, 64)
			c.Check(err)
			c.Must(36, fmt.Sprintf("group=billing offset=%d delayLevel=-1", position), "")
			c.Same(topic, <-ended, "dead")
		})
	}
}

func TestASkipGivesUpOnASilentConsumer(t *testing.T) {
	for _, test := range []struct {
		consumer string
		does     func(c *remotingtest.Client)
		after    time.Duration
	}{
		{"that has pulled", func(c *remotingtest.Client) { c.Must(11, remotingtest.PullFields(0), "") }, 15 * time.Second},
		{"that has left", func(c *remotingtest.Client) { c.Must(35, "clientID=me consumerGroup=billing", "") }, 15 * time.Second},
		{"that never pulls", func(*remotingtest.Client) {}, 50 * time.Second},
	} {
		remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
			c.Join().Send("k")
			test.does(c)
			began := time.Now()
			go c.IsClosed() // reads the calls to rebalance
			c.Same("one "+test.consumer, skip(c.Fixture, "billing"), "consumer-silent")
			c.Same("the wait for one "+test.consumer, time.Since(began).Round(time.Second), test.after)
		})
	}
}

func TestASkipIsRefusedWhileTheBrokerThatHoldsTheRetryIsDown(t *testing.T) {
	f := remotingtest.Serve(t, livehost.Config{})
	f.Check(f.CreateTopic("orders", 1))
	f.Command("{op: add, group: fails, subscribe: orders, handler: {rules: [{then: fail}]}}")
	f.Dial().Send("k")
	f.Command("{op: advance, by: 1m}")
	f.Command("{op: stop, node: broker-a}")
	f.Same("while it is down", skip(f, "fails"), "broker-down")
	f.Command("{op: start, node: broker-a}")
	f.Same("once it runs again", skip(f, "fails"), "dead")
}
