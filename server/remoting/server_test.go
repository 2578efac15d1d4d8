package remoting_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mqlab/mqlab/server/internal/pipetest"
	"github.com/mqlab/mqlab/server/remoting"
	"github.com/mqlab/mqlab/server/remoting/internal/frame"
)

func (c *client) isClosed() bool {
	_, err := io.Copy(io.Discard, c.socket)
	var timeout interface{ Timeout() bool }
	return !errors.As(err, &timeout) || !timeout.Timeout()
}

func TestAMalformedFrameClosesOnlyItsConnection(t *testing.T) {
	f := serve(t, remoting.Config{})
	other := f.dial()
	frames := []string{
		"GET / HTTP/1.1\r\n\r\n", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "\xff\xff\xff\xff\x00\x00\x00\x00", "\x00\x00\x00\x00\x00\x00\x00\x00",
		"\x00\x10\x00\x00\x00\x05\x00\x00", "\x00\x00\x00\x06\x00\x00\x00\x02{]", "\x00\x00\x00\x06\x01\x00\x00\x02ab", "\x00\x00\x00\x06\x07\x00\x00\x02{}",
	}
	for _, bad := range frames {
		c := f.dial()
		c.write(append(encode(106, 0, 1, "", ""), bad...))
		f.same("the request before it", c.next().Code, 0)
		f.same("closed", c.isClosed(), true)
		other.send("k")
	}
	f.same("log lines", f.logged("\n"), len(frames))
}

func TestConnectionsAreBoundedAndIdleOnesMakeRoom(t *testing.T) {
	f := serve(t, remoting.Config{})
	consumer, idle := f.dial().join(), f.dial()
	idle.must(106, "", "")
	var last *client
	for range 1022 {
		last = f.dial()
		last.must(106, "", "")
	}
	time.Sleep(time.Second)
	f.dial().send("in the idle one's place")
	f.same("the longest idle", idle.isClosed(), true)
	f.same("logged", f.logged("limit=idle-connections value=1024"), 1)
	consumer.must(106, "", "")
	last.must(106, "", "")
}

func TestAConnectionIsTurnedAwayIfAllAreInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // in which no connection grows idle
		f, listener := newFixture(t, remoting.Config{}), pipetest.Listen()
		ctx, cancel := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- f.Serve(ctx, listener) }()
		for range 1024 {
			listener.Dial()
		}
		_, err := listener.Dial().Read(make([]byte, 1))
		f.same("one more", err, "EOF")
		f.same("logged", f.logged("limit=connections value=1024"), 1)
		cancel()
		f.check(<-served)
		f.check(f.Close())
	})
}

func TestAClientThatDoesNotReadHoldsUpNoOther(t *testing.T) {
	f := serve(t, remoting.Config{})
	deaf, other := f.dial().join(), f.dial()
	other.must(310, sendFields("orders", "large"), strings.Repeat("x", 4<<20))
	for range 16 {
		deaf.post(11, pullFields(0), "")
	}
	for range 100 {
		other.send("k")
	}
}

func TestResetEmptiesTheWorldAndTheJournalAndKeepsConnections(t *testing.T) {
	config := remoting.Config{Dir: t.TempDir()}
	c := serve(t, config).dial().join()
	c.send("old")
	c.post(11, pullFields(1), "")
	c.must(106, "", "")
	c.Lock()
	err := c.Reset(remoting.EmptyWorld())
	c.Unlock()
	c.check(err)
	c.same("the held pull", c.next().Code, 17)
	c.same("the first offset", c.send("new").Fields["queueOffset"], 0)
	c.stop()
	c.same("after a restart", serve(t, config).keys("orders"), "[new]")
}

func TestChangedTellsOfEventsAndSkipsButNotOfLooking(t *testing.T) {
	f := serve(t, remoting.Config{})
	changed := func() bool {
		f.messages("orders") // whoever held the lock has signalled by now
		select {
		case <-f.Changed():
			return true
		default:
			return false
		}
	}
	changed()
	f.same("looking", changed(), false)
	f.do("{op: advance, by: 1m}")
	f.same("a skip", changed(), true)
	f.dial().send("k")
	f.same("a send", changed(), true)
}

func TestABodyIsInflatedOnlySoFar(t *testing.T) {
	c := serve(t, remoting.Config{}).dial()
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(make([]byte, 5<<20))
	c.check(errors.Join(err, w.Close()))
	c.must(310, sendFields("orders", "zlib")+" f=769", packed.String())
	c.must(310, sendFields("orders", "lz4")+" f=257", "x")
	for i, want := range []string{"more than 4194304 bytes", "LZ4"} {
		_, err := c.messages("orders")[i].Plain()
		c.same(want, err != nil && strings.Contains(err.Error(), want), true)
	}
}

// FuzzRequests plays a script of requests, one a line: a code, its fields and its body, with tabs between.
// Whatever they are, the engine does not fail and the world can still be drawn, skipped and diagnosed.
func FuzzRequests(f *testing.F) {
	send, join := "310\t"+sendFields("orders", "k", "TRAN_MSG:false")+"\tbody\n", "34\t\t"+strings.ReplaceAll(heartbeatBody, "\n\t", "")+"\n"
	lock := "\t\t" + `{"consumerGroup":"billing","clientId":"me","mqSet":[{"brokerName":"broker-a","topic":"orders","queueId":0}]}` + "\n"
	f.Add(join + send + "11\t" + pullFields(0) + "\n36\tgroup=billing offset=0 delayLevel=0 maxReconsumeTimes=1\n15\t" + queue0 + "commitOffset=1\n35\tconsumerGroup=billing")
	f.Add(join + "310\t" + sendFields("orders", "k", "TRAN_MSG:true", "PGROUP:shop") + "\tbody\n37\tproducerGroup=shop commitLogOffset=0 tranStateTableOffset=0 commitOrRollback=8")
	f.Add(join + send + "41" + lock + "310\t" + sendFields("%RETRY%billing", "k", "DELAY:3") + " j=1 l=1\tbody\n42" + lock + "215\ttopic=orders\n208\t" + queue0)
	f.Add(join + send + "222\ttopic=orders group=billing timestamp=-1 queueId=0 offset=1\n11\t" + pullFields(0) + "\n17\ttopic=orders readQueueNums=2 writeQueueNums=1 perm=4\n203\t" + queue0)
	f.Fuzz(func(t *testing.T, script string) {
		if len(script) > 4096 {
			return
		}
		c := serve(t, remoting.Config{}).dial()
		for line := range strings.SplitSeq(script, "\n") {
			parts := append(strings.SplitN(line, "\t", 3), "", "")
			code, _ := strconv.Atoi(parts[0])
			c.write(encode(code, frame.Oneway, 0, parts[1], parts[2]))
		}
		for last := c.post(106, "", ""); ; {
			if reply := c.next(); reply.Flag == frame.Reply && reply.Opaque == last {
				break
			}
		}
		c.do("{op: advance, by: 3h}")
		c.Lock()
		defer c.Unlock()
		c.World().View()
		c.World().Warnings()
		c.World().Why("k")
	})
}
