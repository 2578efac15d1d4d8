package remoting_test

import (
	"testing"
	"time"

	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
	"github.com/mqlab/mqlab/server/internal/remoting/remotingtest"
)

func TestASilentConnectionIsClosedAfterTwoMinutes(t *testing.T) {
	remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
		time.Sleep(119 * time.Second)
		c.Must(106, "", "")
		lastHeard := time.Now()
		c.Same("closed", c.IsClosed(), true)
		c.Same("the silence", time.Since(lastHeard), 2*time.Minute)
	})
}

func TestAConnectionThatLeavesAReplyUnreadIsClosedAfterHalfAMinute(t *testing.T) {
	remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
		c.Post(106, "", "")
		time.Sleep(29 * time.Second)
		c.Same("a late reply", c.Next().Code, 0)
		c.Post(106, "", "")
		time.Sleep(31 * time.Second)
		c.Same("after that", c.Reader.Read(new(frame.Frame)), "EOF")
	})
}

// A call to rebalance that the client leaves unread blocks the connection's writer. The reader then waits behind it with its reply.
func TestAConnectionThatLeavesTheBrokersOwnRequestUnreadIsClosedToo(t *testing.T) {
	remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
		c.Must(34, "", remotingtest.HeartbeatBody)
		c.Check(c.CreateTopic("orders", 1)) // for which the consumer has been waiting
		time.Sleep(time.Second)
		c.Post(106, "", "")
		time.Sleep(30 * time.Second)
		_, err := c.Socket.Read(make([]byte, 1))
		c.Same("after half a minute", err, "EOF")
	})
}
