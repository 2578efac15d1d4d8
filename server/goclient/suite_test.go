package goclient

import (
	"context"
	"errors"
	"fmt"
	"testing"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/mqtest"
)

// runOwnTest is one test of a user's suite. It has a topic and groups of its own, and a message to deliver.
func runOwnTest(t testing.TB, addr, program string, n int) {
	t.Helper()
	name := fmt.Sprint("test-", n)
	p, err := rocketmq.NewProducer(producerOptions(addr, producer.WithInstanceName(program), producer.WithGroupName(name))...)
	check(t, err)
	check(t, p.Start())
	_, err = p.SendSync(t.Context(), primitive.NewMessage(name, []byte(name)))
	check(t, err)

	c, err := rocketmq.NewPushConsumer(
		consumer.WithNsResolver(nameServer(addr)), consumer.WithGroupName(name), consumer.WithInstance(program),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset))
	check(t, err)
	arrived, deliver := context.WithTimeout(t.Context(), patience)
	defer deliver()
	check(t, c.Subscribe(name, consumer.MessageSelector{}, func(context.Context, ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		deliver()
		return consumer.ConsumeSuccess, nil
	}))
	check(t, c.Start())
	if <-arrived.Done(); errors.Is(arrived.Err(), context.DeadlineExceeded) {
		t.Fatalf("nothing arrived in %s", name)
	}
	check(t, c.Shutdown())
	check(t, p.Shutdown())
}

// Each of these clients leaves a connection open when it shuts down.
func TestASuiteWithNewClientsForEachTest(t *testing.T) {
	t.Parallel()
	broker := mqtest.Start(t)
	for n := range 300 {
		runOwnTest(t, broker.Addr(), instance(), n)
	}
	same(t, "the first test's messages", len(broker.Messages("test-0")), 1)
}

// These clients never say that they have gone, since one that lasts keeps their connection open.
func TestASuiteOnOneConnection(t *testing.T) {
	t.Parallel()
	broker, program := mqtest.Start(t), instance()
	broker.CreateTopic(topic, 1)
	listener{options: []consumer.Option{consumer.WithInstance(program)}}.start(t, broker.Addr())
	for n := range 300 {
		runOwnTest(t, broker.Addr(), program, n)
	}
}
