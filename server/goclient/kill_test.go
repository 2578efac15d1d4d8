package goclient

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting"
)

// childEnv makes the test binary a server with that data folder.
const childEnv = "MQLAB_TEST_SERVE"

// serveUntilKilled prints its address, and advances an hour for each line of its input. It ends with its parent.
func serveUntilKilled(dir string) {
	host, err := livehost.New(livehost.EmptyWorld(), livehost.Config{Dir: dir})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr())
	go func() { log.Fatal(remoting.New(host, remoting.Advertised{}).Serve(context.Background(), listener)) }()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := host.Do(context.Background(), scenario.Advance{By: time.Hour}); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(0)
}

type child struct {
	addr  string
	input io.Writer
	kill  func()
}

func startChild(t *testing.T, dir string) child {
	t.Helper()
	command := exec.Command(os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), childEnv+"="+dir), os.Stderr
	input, err := command.StdinPipe()
	check(t, err)
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	kill := sync.OnceFunc(func() {
		check(t, command.Process.Kill())
		_ = command.Wait() // which reports the kill
	})
	t.Cleanup(kill)
	addr, err := bufio.NewReader(output).ReadString('\n')
	check(t, err)
	return child{strings.TrimSpace(addr), input, kill}
}

func TestMessagesOffsetsAndDelaysSurviveAKill(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := startChild(t, dir)
	// The consumer's last offset gets no reply. On the producer's connection, the reply to any later send vouches for it.
	program := instance()
	p := newProducer(t, first.addr, producer.WithInstanceName(program), producer.WithRetry(0), producer.WithDefaultTopicQueueNums(1))
	send(t, p, message("consumed"))
	send(t, p, message("delayed").WithDelayTimeLevel(16))
	billing := listener{options: []consumer.Option{consumer.WithInstance(program)}}.start(t, first.addr)
	billing.await(t, 1)
	eventually(t, "the consumer has counted it", func() bool {
		lag, known := billing.GetOffsetDiffMap()[topic]
		return known && lag == 0
	})
	check(t, billing.Shutdown())

	sending, giveUp := context.WithCancel(t.Context())
	var mu sync.Mutex
	var promised []string
	var senders sync.WaitGroup
	for sender := range 4 {
		senders.Go(func() {
			for n := range 5000 {
				key := fmt.Sprint(sender, "-", n)
				if result, err := p.SendSync(sending, message(key)); err != nil || result.Status != primitive.SendOK {
					return
				}
				mu.Lock()
				promised = append(promised, key)
				mu.Unlock()
			}
		})
	}
	eventually(t, "sends are under way", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return len(promised) >= 300
	})
	first.kill()
	time.AfterFunc(time.Second, giveUp) // the client would wait out its timeout for the replies that never come
	senders.Wait()

	second := startChild(t, dir)
	billing = listener{}.start(t, second.addr)
	has := func(keys ...string) bool {
		seen := keysOf(billing.messages())
		return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(seen, key) })
	}
	eventually(t, "every message that was answered SEND_OK", func() bool { return has(promised...) })
	same(t, "delayed, too early", has("delayed"), false)
	_, err := fmt.Fprintln(second.input)
	check(t, err)
	eventually(t, "the delayed message", func() bool { return has("delayed") })
	same(t, "consumed, again", has("consumed"), false)
}
