package remoting_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mqlab/mqlab/server/internal/pipetest"
	"github.com/mqlab/mqlab/server/remoting"
	"github.com/mqlab/mqlab/server/remoting/internal/frame"
)

// withFakeTime gives a test one client of a server whose timeouts take no time.
func withFakeTime(t *testing.T, config remoting.Config, test func(c *client)) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, config)
		ctx, cancel := context.WithCancel(t.Context())
		served, listener := make(chan error), pipetest.Listen()
		go func() { served <- f.Serve(ctx, listener) }()
		defer func() {
			cancel()
			f.check(<-served)
			f.check(f.Close())
		}()
		socket := listener.Dial()
		defer socket.Close()
		f.check(socket.SetDeadline(time.Now().Add(time.Hour)))
		test(&client{fixture: f, socket: socket, reader: frame.NewReader(socket)})
	})
}

func TestASilentConnectionIsClosedAfterTwoMinutes(t *testing.T) {
	withFakeTime(t, remoting.Config{}, func(c *client) {
		time.Sleep(119 * time.Second)
		c.must(106, "", "")
		lastHeard := time.Now()
		c.same("closed", c.isClosed(), true)
		c.same("the silence", time.Since(lastHeard), 2*time.Minute)
	})
}

func TestAConnectionThatLeavesAReplyUnreadIsClosedAfterHalfAMinute(t *testing.T) {
	withFakeTime(t, remoting.Config{}, func(c *client) {
		c.post(106, "", "")
		time.Sleep(29 * time.Second)
		c.same("a late reply", c.next().Code, 0)
		c.post(106, "", "")
		time.Sleep(31 * time.Second)
		c.same("after that", c.reader.Read(new(frame.Frame)), "EOF")
	})
}
