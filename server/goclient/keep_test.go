package goclient

import (
	"context"
	"crypto/rand"
	"net"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting"
)

// smallBound holds about 80 messages of 100 kB.
const smallBound = 8 << 20

// keeper is a broker with a bound or a data folder, which mqtest does not offer.
type keeper struct {
	*livehost.Host
	addr string
	stop func()
}

// startKeeper has the topic, with one queue.
func startKeeper(t *testing.T, config livehost.Config) keeper {
	t.Helper()
	k := serveAt(t, "127.0.0.1:0", config)
	check(t, k.CreateTopic(topic, 1))
	return k
}

func serveAt(t *testing.T, addr string, config livehost.Config) keeper {
	t.Helper()
	host, err := livehost.New(livehost.EmptyWorld(), config)
	check(t, err)
	listener, err := net.Listen("tcp", addr)
	check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- remoting.New(host, remoting.Advertised{}).Serve(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		cancel()
		check(t, <-served)
		check(t, host.Close())
	})
	t.Cleanup(stop)
	return keeper{host, listener.Addr().String(), stop}
}

// members counts the consumers that are connected, and the queues of the topic that they pull.
func (k keeper) members() (connected, queues int) {
	k.Lock()
	defer k.Unlock()
	for _, group := range k.World().View().Groups {
		for _, m := range group.Members {
			if m.Status == "up" {
				connected, queues = connected+1, queues+len(m.Queues)
			}
		}
	}
	return connected, queues
}

// visit has a consumer subscribe and leave.
func (k keeper) visit(t *testing.T, l listener) {
	t.Helper()
	m := l.start(t, k.addr)
	eventually(t, "it pulls", func() bool { _, queues := k.members(); return queues > 0 })
	check(t, m.Shutdown())
	eventually(t, "it has left", func() bool { connected, _ := k.members(); return connected == 0 })
}

// large has a body that the client cannot compress.
func large(n int) *primitive.Message {
	m := message(strconv.Itoa(n))
	m.Body = make([]byte, 100_000)
	_, _ = rand.Read(m.Body) // it never fails
	return m
}

// sendUntilFull keeps pace with a consumer, if there is one, and stops at the first code 14.
func sendUntilFull(t *testing.T, p rocketmq.Producer, reader *member, most int, compose func(int) *primitive.Message) (acknowledged int) {
	t.Helper()
	for n := range most {
		if _, err := p.SendSync(t.Context(), compose(n)); err != nil {
			same(t, "the refusal "+err.Error(), strings.Contains(err.Error(), "CODE: 14"), true)
			return n
		}
		if reader != nil && n%4 == 3 {
			reader.await(t, n+1)
		}
	}
	return most
}

func TestALongTimerHoldsUpNoLaterOne(t *testing.T) {
	t.Parallel()
	k := startKeeper(t, livehost.Config{Memory: smallBound})
	p, billing := newProducer(t, k.addr, producer.WithRetry(0)), listener{}.start(t, k.addr)
	timed := func(m *primitive.Message, delay time.Duration) *primitive.Message {
		m.WithProperty("TIMER_DELAY_MS", strconv.FormatInt(delay.Milliseconds(), 10))
		return m
	}
	send(t, p, timed(message("tomorrow"), 24*time.Hour))
	same(t, "sent", sendUntilFull(t, p, billing, 160, func(n int) *primitive.Message { return timed(large(n), 10*time.Millisecond) }), 160)
}

func TestAReaderThatIsAwayGetsEveryAcknowledgedMessage(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		model   consumer.MessageModel
		restart bool
	}{
		"a group, after a restart":            {consumer.Clustering, true},
		"a broadcast member":                  {consumer.BroadCasting, false},
		"a broadcast member, after a restart": {consumer.BroadCasting, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := livehost.Config{Memory: smallBound, Dir: t.TempDir()}
			k := startKeeper(t, config)
			k.visit(t, listener{group: "audit", options: []consumer.Option{consumer.WithConsumerModel(c.model)}})
			if c.restart {
				k.stop()
				k = startKeeper(t, config)
			}
			acknowledged := sendUntilFull(t, newProducer(t, k.addr, producer.WithRetry(0)), listener{}.start(t, k.addr), 120, large)
			k.Lock()
			kept, _ := k.Messages(topic)
			k.Unlock()
			if len(kept) != acknowledged || acknowledged < 70 {
				t.Fatalf("%d were acknowledged, and %d are kept", acknowledged, len(kept))
			}
			listener{group: "audit", options: []consumer.Option{consumer.WithConsumerModel(c.model)}}.start(t, k.addr).await(t, acknowledged)
		})
	}
}
