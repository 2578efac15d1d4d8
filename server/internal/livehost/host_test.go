package livehost_test

import (
	"bytes"
	"compress/zlib"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting/remotingtest"
)

// These tests reach the host as its users do, through a codec.

func TestResetEmptiesTheWorldAndTheJournalAndKeepsConnections(t *testing.T) {
	config := livehost.Config{Dir: t.TempDir()}
	c := remotingtest.Serve(t, config).Dial().Join()
	c.Send("old")
	c.Post(11, remotingtest.PullFields(1), "")
	c.Must(106, "", "")
	c.Lock()
	err := c.Reset(livehost.EmptyWorld())
	c.Unlock()
	c.Check(err)
	c.Same("the held pull", c.Next().Code, 17)
	c.Same("the first offset", c.Send("new").Fields["queueOffset"], 0)
	c.Stop()
	c.Same("after a restart", remotingtest.Serve(t, config).Keys("orders"), "[new]")
}

func TestChangedTellsOfEventsAndSkipsButNotOfLooking(t *testing.T) {
	f := remotingtest.Serve(t, livehost.Config{})
	changed := func() bool {
		f.Stored("orders") // whoever held the lock has signalled by now
		select {
		case <-f.Changed():
			return true
		default:
			return false
		}
	}
	changed()
	f.Same("looking", changed(), false)
	f.Command("{op: advance, by: 1m}")
	f.Same("a skip", changed(), true)
	f.Dial().Send("k")
	f.Same("a send", changed(), true)
}

func TestABodyIsInflatedOnlySoFar(t *testing.T) {
	c := remotingtest.Serve(t, livehost.Config{}).Dial()
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(make([]byte, 5<<20))
	c.Check(errors.Join(err, w.Close()))
	c.Must(310, remotingtest.SendFields("orders", "zlib")+" f=769", packed.String())
	c.Must(310, remotingtest.SendFields("orders", "lz4")+" f=257", "x")
	for i, want := range []string{"more than 4194304 bytes", "LZ4"} {
		_, err := c.Stored("orders")[i].Plain()
		c.Same(want, err != nil && strings.Contains(err.Error(), want), true)
	}
}

func TestAHeldPullHoldsUpNothingAndIsAnsweredWhilePaused(t *testing.T) {
	c := remotingtest.Serve(t, livehost.Config{}).Dial().Join()
	c.Send("a")
	c.Lock()
	c.SetPaused(true)
	paused := c.World().Now()
	c.Unlock()
	held := c.Post(11, remotingtest.PullFields(1), "")
	c.Must(105, "topic=orders", "")
	c.Dial().Send("b")
	reply := c.Next()
	c.Same("the pull", []any{reply.Opaque, reply.Code, reply.Fields["nextBeginOffset"]}, []any{held, 0, 2})
	c.Lock()
	defer c.Unlock()
	c.Same("message time", c.World().Now(), paused)
}

func TestADelayRunsOutWithNobodyAsking(t *testing.T) {
	c := remotingtest.Serve(t, livehost.Config{}).Dial().Join()
	c.Send("k", "TIMER_DELAY_MS:50")
	c.Same("the pull", c.Call(11, remotingtest.PullFields(0), "").Code, 0)
}

func TestAClosedHostsClockStandsStill(t *testing.T) {
	remotingtest.WithFakeTime(t, livehost.Config{}, func(c *remotingtest.Client) {
		time.Sleep(time.Second)
		c.Check(c.Close())
		time.Sleep(time.Minute)
		c.Lock()
		defer c.Unlock()
		c.Same("message time", c.World().Now(), 1000)
	})
}
