package remoting_test

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/remoting"
	"github.com/mqlab/mqlab/server/remoting/internal/frame"
)

// These tests speak the protocol by hand. Those with real clients are in server/goclient and server/interop.

type fixture struct {
	testing.TB
	*remoting.Server
	addr string
	stop func()

	mu  sync.Mutex
	log strings.Builder
}

func (f *fixture) Write(line []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.Write(line)
}

func (f *fixture) logged(text string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.Count(f.log.String(), text)
}

func newFixture(t testing.TB, config remoting.Config) *fixture {
	t.Helper()
	f := &fixture{TB: t}
	config.Log = slog.New(slog.NewTextHandler(f, nil))
	var err error
	f.Server, err = remoting.New(remoting.EmptyWorld(), config)
	f.check(err)
	return f
}

func serve(t testing.TB, config remoting.Config) *fixture {
	t.Helper()
	f := newFixture(t, config)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.check(err)
	f.addr = listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- f.Serve(ctx, listener) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		f.check(<-served)
		f.check(f.Close())
		if f.logged("panic") > 0 {
			t.Error(f.log.String())
		}
	})
	t.Cleanup(f.stop)
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) same(what string, got, want any) {
	f.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (f *fixture) do(text string) {
	f.Helper()
	command, err := scenario.ParseCommand([]byte(text))
	f.check(err)
	f.check(f.Do(f.Context(), command))
}

func (f *fixture) messages(topic string) []remoting.Message {
	f.Lock()
	defer f.Unlock()
	messages, _ := f.Messages(topic)
	return messages
}

func (f *fixture) keys(topic string) (keys []string) {
	for _, m := range f.messages(topic) {
		keys = append(keys, m.Key)
	}
	return keys
}

type client struct {
	*fixture
	socket net.Conn
	reader *frame.Reader
	opaque int32
}

func (f *fixture) dial() *client {
	f.Helper()
	socket, err := net.Dial("tcp", f.addr)
	f.check(err)
	f.Cleanup(func() { _ = socket.Close() })
	f.check(socket.SetDeadline(time.Now().Add(2 * time.Minute)))
	return &client{fixture: f, socket: socket, reader: frame.NewReader(socket)}
}

// encode takes header fields written as "name=value name=value".
func encode(code, flag int, opaque int32, fields, body string) []byte {
	ext := map[string]string{}
	for field := range strings.FieldsSeq(fields) {
		name, value, _ := strings.Cut(field, "=")
		ext[name] = value
	}
	header, _ := json.Marshal(map[string]any{"code": code, "flag": flag, "opaque": opaque, "language": "GO", "version": 317, "extFields": ext})
	b := binary.BigEndian.AppendUint32(nil, uint32(4+len(header)+len(body)))
	return append(append(binary.BigEndian.AppendUint32(b, uint32(len(header))), header...), body...)
}

func (c *client) write(bytes []byte) {
	c.Helper()
	_, err := c.socket.Write(bytes)
	c.check(err)
}

func (c *client) post(code int, fields, body string) int32 {
	c.Helper()
	c.opaque++
	c.write(encode(code, 0, c.opaque, fields, body))
	return c.opaque
}

// next passes over the broker's calls to rebalance.
func (c *client) next() (f frame.Frame) {
	c.Helper()
	for c.check(c.reader.Read(&f)); f.Code == 40 && f.Flag == frame.Oneway; {
		c.check(c.reader.Read(&f))
	}
	return f
}

func (c *client) call(code int, fields, body string) frame.Frame {
	c.Helper()
	opaque := c.post(code, fields, body)
	reply := c.next()
	c.same("the reply's opaque and flag", []any{reply.Opaque, reply.Flag}, []any{opaque, frame.Reply})
	return reply
}

func (c *client) must(code int, fields, body string) frame.Frame {
	c.Helper()
	reply := c.call(code, fields, body)
	if reply.Code != 0 {
		c.Fatalf("%d %s: %d %s", code, fields, reply.Code, reply.Remark)
	}
	return reply
}

// sendFields takes further properties as "NAME:value".
func sendFields(topic, key string, properties ...string) string {
	text := strings.Join(append(properties, "KEYS:"+key, "UNIQ_KEY:ID-"+key), "\x02")
	return "a=shop c=TBW102 d=1 e=0 f=0 g=1700000000000 h=0 b=" + topic + " i=" + strings.ReplaceAll(text, ":", "\x01")
}

func (c *client) send(key string, properties ...string) frame.Frame {
	c.Helper()
	return c.must(310, sendFields("orders", key, properties...), "body")
}

const heartbeatBody = `{"clientID":"me","consumerDataSet":[{"groupName":"billing","consumeType":"CONSUME_PASSIVELY","messageModel":"CLUSTERING",
	"subscriptionDataSet":[{"topic":"orders","subString":"*","expressionType":"TAG","subVersion":1},{"topic":"%RETRY%billing","subString":"*","subVersion":1}]}]}`

func (c *client) join() *client {
	c.Helper()
	c.must(34, "", heartbeatBody)
	c.call(14, queue0, "") // as on taking a queue
	return c
}

const queue0 = "consumerGroup=billing topic=orders queueId=0 "

func pullFields(offset int) string {
	return fmt.Sprintf("%squeueOffset=%d maxMsgNums=32 sysFlag=3 commitOffset=%[2]d suspendTimeoutMillis=15000 subVersion=1", queue0, offset)
}
