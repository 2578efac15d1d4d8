package goclient

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"
	"github.com/apache/rocketmq-client-go/v2/rlog"

	"github.com/mqlab/mqlab/server/mqtest"
)

const topic = "orders"

// patience bounds each wait that should end at once. It outlasts the client's slowest timer, of 30 s.
const patience = 40 * time.Second

func TestMain(m *testing.M) {
	if dir := os.Getenv(childEnv); dir != "" {
		serveUntilKilled(dir)
	}
	rlog.SetLogLevel("fatal")
	m.Run()
}

// start runs a test beside the others, with a broker that has the topic.
func start(t *testing.T, queues int) *mqtest.Broker {
	t.Parallel()
	broker := mqtest.Start(t)
	broker.CreateTopic(topic, queues)
	return broker
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened: " + what)
		}
	}
}

var instances atomic.Int64

// instance gives each client its own connection and id, as if it were a program.
func instance() string { return fmt.Sprintf("mqlab-test-%d-%d", os.Getpid(), instances.Add(1)) }

// nameServer is always given: without one, the client looks for it on the internet.
func nameServer(addr string) primitive.NsResolver {
	return primitive.NewPassthroughResolver([]string{addr})
}

func producerOptions(addr string, more ...producer.Option) []producer.Option {
	return append([]producer.Option{
		producer.WithNsResolver(nameServer(addr)), producer.WithGroupName("shop"), producer.WithInstanceName(instance()),
		producer.WithSendMsgTimeout(patience), // or a slow send would be stored twice
	}, more...)
}

func newProducer(t *testing.T, addr string, options ...producer.Option) rocketmq.Producer {
	t.Helper()
	p, err := rocketmq.NewProducer(producerOptions(addr, options...)...)
	check(t, err)
	check(t, p.Start())
	t.Cleanup(func() { check(t, p.Shutdown()) })
	return p
}

func message(key string) *primitive.Message {
	return primitive.NewMessage(topic, []byte("body of "+key)).WithKeys([]string{key})
}

func send(t *testing.T, p rocketmq.Producer, messages ...*primitive.Message) *primitive.SendResult {
	t.Helper()
	result, err := p.SendSync(t.Context(), messages...)
	check(t, err)
	same(t, "the status", result.Status, primitive.SendOK)
	return result
}

// member is a running push consumer, and what its listener has seen.
type member struct {
	rocketmq.PushConsumer
	mu   sync.Mutex
	seen []*primitive.MessageExt
}

type listener struct {
	group    string // billing if empty
	selector consumer.MessageSelector
	result   func(*primitive.MessageExt) consumer.ConsumeResult // nil succeeds
	options  []consumer.Option
}

// removeOffsetFiles cleans up after a program's broadcasting consumers.
func removeOffsetFiles(t *testing.T, name string) {
	t.Cleanup(func() {
		files, _ := filepath.Glob(filepath.Join(os.Getenv("HOME"), ".rocketmq_client_go", "*", "*@"+name))
		more, _ := filepath.Glob(filepath.Join(os.Getenv("HOME"), ".rocketmq_client_go", "*@"+name))
		for _, file := range append(files, more...) {
			check(t, os.RemoveAll(file))
		}
	})
}

func consumerOptions(t *testing.T, addr, group string) []consumer.Option {
	name := instance()
	removeOffsetFiles(t, name)
	return []consumer.Option{
		consumer.WithNsResolver(nameServer(addr)), consumer.WithGroupName(group), consumer.WithInstance(name),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
	}
}

func (l listener) start(t *testing.T, addr string) *member {
	t.Helper()
	if l.group == "" {
		l.group = "billing"
	}
	c, err := rocketmq.NewPushConsumer(append(consumerOptions(t, addr, l.group), l.options...)...)
	check(t, err)
	m := &member{PushConsumer: c}
	check(t, c.Subscribe(topic, l.selector, func(_ context.Context, batch ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		m.mu.Lock()
		m.seen = append(m.seen, batch...)
		m.mu.Unlock()
		if l.result == nil {
			return consumer.ConsumeSuccess, nil
		}
		return l.result(batch[0]), nil
	}))
	check(t, c.Start())
	t.Cleanup(func() { check(t, c.Shutdown()) })
	return m
}

func alwaysFail(*primitive.MessageExt) consumer.ConsumeResult { return consumer.ConsumeRetryLater }

func (m *member) messages() []*primitive.MessageExt {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.seen)
}

func (m *member) await(t *testing.T, count int) []*primitive.MessageExt {
	t.Helper()
	eventually(t, fmt.Sprint(count, " deliveries"), func() bool { return len(m.messages()) >= count })
	return m.messages()
}

func keysOf(messages []*primitive.MessageExt) (keys []string) {
	for _, m := range messages {
		keys = append(keys, strings.TrimSpace(m.GetKeys()))
	}
	return keys
}

func sortedKeys(messages []*primitive.MessageExt) string {
	return strings.Join(slices.Sorted(slices.Values(keysOf(messages))), " ")
}
