package goclient

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/internal/livehost"
)

// serveEmpty keeps nothing. It can be started again on the address of one that was stopped.
func serveEmpty(t *testing.T, addr string) keeper {
	t.Helper()
	return serveAt(t, addr, livehost.Config{})
}

// polling is a pull consumer that polls and acknowledges all the time.
func polling(t *testing.T, addr, program string) *member {
	c, err := rocketmq.NewPullConsumer(append(consumerOptions(t, addr, "polls"), consumer.WithInstance(program))...)
	check(t, err)
	check(t, c.Subscribe(topic, consumer.MessageSelector{}))
	check(t, c.Start())
	m := &member{}
	var polls sync.WaitGroup
	polls.Go(func() {
		for t.Context().Err() == nil {
			if polled, err := c.Poll(t.Context(), 100*time.Millisecond); err == nil {
				m.mu.Lock()
				m.seen = append(m.seen, polled.GetMsgList()...)
				m.mu.Unlock()
				c.ACK(t.Context(), polled, consumer.ConsumeSuccess)
			}
		}
	})
	t.Cleanup(func() {
		polls.Wait()
		check(t, c.Shutdown())
	})
	return m
}

// The Go client waits 3 s after a failed pull and 10 s after code 21, so all the cases run side by side.
func TestRunningConsumersGetEverythingFromABrokerThatIsEmptyAgain(t *testing.T) {
	t.Parallel()
	var cases sync.WaitGroup
	for _, how := range []string{"reset", "restart"} {
		for _, after := range []int{8, 100} { // the new queue ends before the old offset, or has grown past it
			cases.Go(func() {
				t.Run(fmt.Sprint(how, "-", after), func(t *testing.T) { emptyUnderConsumers(t, how, 40, after) })
			})
		}
	}
	cases.Wait()
}

func emptyUnderConsumers(t *testing.T, how string, before, after int) {
	server, program := serveEmpty(t, "127.0.0.1:0"), instance()
	removeOffsetFiles(t, program)
	sendAll := func(prefix string, count int) (keys []string) {
		p := newProducer(t, server.addr, producer.WithDefaultTopicQueueNums(1))
		for n := range count {
			keys = append(keys, fmt.Sprint(prefix, n))
			send(t, p, message(keys[n]))
		}
		return keys
	}
	keys := sendAll("old-", before)
	start := func(group string, option ...consumer.Option) *member {
		return listener{group: group, options: append(option, consumer.WithInstance(program))}.start(t, server.addr)
	}
	members := map[string]*member{
		"concurrent": start("concurrent"), "orderly": start("orderly", consumer.WithConsumerOrder(true)),
		"broadcast": start("broadcast", consumer.WithConsumerModel(consumer.BroadCasting)), "pull": polling(t, server.addr, program),
	}
	for _, m := range members {
		m.await(t, before)
	}

	// Before a restart this only ends the waiting pulls, for which the client would wait 30 s on a closed connection.
	time.Sleep(200 * time.Millisecond)
	server.Lock()
	err := server.Reset(livehost.EmptyWorld())
	server.Unlock()
	check(t, err)
	if how == "restart" {
		time.Sleep(200 * time.Millisecond)
		server.stop()
		server = serveEmpty(t, server.addr)
	}
	keys = append(keys, sendAll("new-", after)...)
	if how == "restart" {
		start("late") // a consumer's start sends the program's heartbeat, which is otherwise up to 30 s away
	}
	slices.Sort(keys)
	for kind, m := range members {
		eventually(t, kind+" has them all", func() bool { return len(m.messages()) >= len(keys) })
		same(t, kind, "["+sortedKeys(m.messages())+"]", fmt.Sprint(keys))
	}
}
