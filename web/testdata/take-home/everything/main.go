// go mod init shop
// go get github.com/apache/rocketmq-client-go/v2@v2.1.3-0.20251226070945-2173d070fd1b
// go mod tidy
// go run .
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"time"

	"github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/admin"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"
	"github.com/apache/rocketmq-client-go/v2/rlog"
)

var nameServer = flag.String("namesrv", "127.0.0.1:9876", "the name server, as an IP address and a port")
var broker = flag.String("broker", "", "where to create topics, if not at the name server")

func main() {
	flag.Parse()
	rlog.SetLogLevel("error")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	createTopics(ctx)
	defer startBilling("billing-1").Shutdown()
	defer startBigSpenders("big-spenders-1").Shutdown()
	defer startShipping("shipping-1").Shutdown()
	defer startCaches("cache-1").Shutdown()
	defer startCaches("cache-2").Shutdown()
	defer startCaches2("cache-3").Shutdown()

	producerShop, err := rocketmq.NewProducer(
		producer.WithNameServer([]string{*nameServer}),
		producer.WithGroupName("shop"),
		producer.WithInstanceName(instance("shop")),
		producer.WithQueueSelector(selector{producer.NewRoundRobinQueueSelector()}),
		producer.WithSendMsgTimeout(20000*time.Millisecond),
		producer.WithRetry(1),
	)
	check(err)
	check(producerShop.Start())
	defer producerShop.Shutdown()

	producerShopTx, err := rocketmq.NewTransactionProducer(transactions{},
		producer.WithNameServer([]string{*nameServer}),
		producer.WithGroupName("shop-tx"),
		producer.WithInstanceName(instance("shop-tx")),
		producer.WithSendMsgTimeout(20000*time.Millisecond),
		producer.WithRetry(1),
	)
	check(err)
	check(producerShopTx.Start())
	defer producerShopTx.Shutdown()

	producer2, err := rocketmq.NewProducer(
		producer.WithNameServer([]string{*nameServer}),
		producer.WithGroupName("__"),
		producer.WithInstanceName(instance("仓库")),
		producer.WithQueueSelector(selector{producer.NewRoundRobinQueueSelector()}),
		producer.WithSendMsgTimeout(20000*time.Millisecond),
	)
	check(err)
	check(producer2.Start())
	defer producer2.Shutdown()

	var m *primitive.Message
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"sync-1"})
	m.WithProperty("amount", "100")
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 2")).WithTag("pay").WithKeys([]string{"sync-2"})
	m.WithProperty("amount", "200")
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"async"})
	m.Queue = &primitive.MessageQueue{QueueId: 1}
	check(producerShop.SendAsync(ctx, report, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"oneway"})
	m.WithShardingKey("7")
	check(producerShop.SendOneWay(ctx, m))
	var batch5 []*primitive.Message
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"batch-1"})
	m.WithShardingKey("lot")
	batch5 = append(batch5, m)
	m = primitive.NewMessage("orders", []byte("message 2")).WithTag("pay").WithKeys([]string{"batch-2"})
	m.WithShardingKey("lot")
	batch5 = append(batch5, m)
	// The Go client does not show a batch's sharding key to the selector.
	fmt.Println(producerShop.SendSync(ctx, batch5...))
	m = primitive.NewMessage("orders", []byte(strings.Repeat("x", 8192))).WithTag("pay").WithKeys([]string{"large"})
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"level"})
	m.WithDelayTimeLevel(1)
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"timer"})
	m.WithDelayTimestamp(time.Now().Add(1000 * time.Millisecond))
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"committed"})
	m.WithProperty("local", "commit")
	m.WithProperty("check", "commit")
	fmt.Println(producerShopTx.SendMessageInTransaction(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("pay").WithKeys([]string{"rolled-back"})
	m.WithProperty("local", "rollback")
	m.WithProperty("check", "rollback")
	fmt.Println(producerShopTx.SendMessageInTransaction(ctx, m))
	m = primitive.NewMessage("orders", []byte("body of the poison")).WithTag("pay").WithKeys([]string{"poison"})
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("refund").WithKeys([]string{"second-try"})
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("message 1")).WithTag("price").WithKeys([]string{"new-price"})
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("orders", []byte("a\nb\r\t\u0000 strconv.Itoa {\n}")).WithTag("pay").WithKeys([]string{"\"\\u0022);%s*/`订单😀\\"})
	fmt.Println(producerShop.SendSync(ctx, m))
	m = primitive.NewMessage("steps", []byte("create order-1")).WithTag("create").WithKeys([]string{"order-1"})
	m.WithShardingKey("order-1")
	fmt.Println(producer2.SendSync(ctx, m))
	m = primitive.NewMessage("steps", []byte("pay order-1")).WithTag("pay").WithKeys([]string{"order-1"})
	m.WithShardingKey("order-1")
	fmt.Println(producer2.SendSync(ctx, m))
	m = primitive.NewMessage("steps", []byte("complete order-1")).WithTag("complete").WithKeys([]string{"order-1"})
	m.WithShardingKey("order-1")
	fmt.Println(producer2.SendSync(ctx, m))
	<-ctx.Done() // Ctrl+C
}

func startBilling(member string) rocketmq.PushConsumer {
	c, err := rocketmq.NewPushConsumer(
		consumer.WithNameServer([]string{*nameServer}),
		consumer.WithGroupName("billing"),
		consumer.WithInstance(instance(member)),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
		consumer.WithMaxReconsumeTimes(3),
		consumer.WithConsumeGoroutineNums(32),
	)
	check(err)
	listener := func(ctx context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		for _, m := range messages {
			fmt.Printf("%s got %s, reconsumeTimes %d\n", member, m.GetKeys(), m.ReconsumeTimes)
			// Left for you to write: when "note IN ('*/', '\\u000a', 'a\nb')", then fail.
			if m.GetProperty("KEYS") == "poison" {
				time.Sleep(5 * time.Millisecond)
				concurrently(ctx).DelayLevelWhenNextConsume = -1
				return consumer.ConsumeRetryLater, nil
			} else if m.GetProperty("TAGS") == "refund" && m.ReconsumeTimes < 1 {
				time.Sleep(5 * time.Millisecond)
				concurrently(ctx).DelayLevelWhenNextConsume = 1
				return consumer.ConsumeRetryLater, nil
			} else if number(m, "amount") < 0 || m.GetProperty("KEYS") == "stuck" {
				time.Sleep(5 * time.Millisecond)
				select {}
			} else if m.GetProperty("KEYS") == "noise" {
				// Nothing to do.
			} else if m.GetProperty("KEYS") == "half" {
				time.Sleep(5 * time.Millisecond)
				// The scene sets ackIndex to 0. The Go client never reads its AckIndex.
				// Your work goes here.
			} else {
				time.Sleep(5 * time.Millisecond)
				// Your work goes here.
			}
		}
		return consumer.ConsumeSuccess, nil
	}
	check(c.Subscribe("orders", consumer.MessageSelector{Type: consumer.TAG, Expression: "pay || refund"}, listener))
	check(c.Start())
	return c
}

func startBigSpenders(member string) rocketmq.PushConsumer {
	c, err := rocketmq.NewPushConsumer(
		consumer.WithNameServer([]string{*nameServer}),
		consumer.WithGroupName("big-spenders"),
		consumer.WithInstance(instance(member)),
		consumer.WithStrategy(consumer.AllocateByAveragelyCircle),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
		consumer.WithConsumeMessageBatchMaxSize(2),
		consumer.WithPullBatchSize(16),
		consumer.WithPullThresholdForQueue(500),
		consumer.WithPullThresholdSizeForQueue(50),
		consumer.WithConsumeConcurrentlyMaxSpan(1000),
		consumer.WithConsumeTimeout(5*time.Minute),
	)
	check(err)
	listener := func(ctx context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		for _, m := range messages {
			fmt.Printf("%s got %s, reconsumeTimes %d\n", member, m.GetKeys(), m.ReconsumeTimes)
			// Left for you to write: when "1 = 2", then skip.
			time.Sleep(10 * time.Millisecond / time.Duration(len(messages)))
			time.Sleep(1 * time.Millisecond)
			// Your work goes here.
		}
		return consumer.ConsumeSuccess, nil
	}
	check(c.Subscribe("orders", consumer.MessageSelector{Type: consumer.SQL92, Expression: "amount > 100"}, listener))
	check(c.Start())
	return c
}

func startShipping(member string) rocketmq.PushConsumer {
	c, err := rocketmq.NewPushConsumer(
		consumer.WithNameServer([]string{*nameServer}),
		consumer.WithGroupName("shipping"),
		consumer.WithInstance(instance(member)),
		consumer.WithConsumerOrder(true),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
	)
	check(err)
	listener := func(ctx context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		for _, m := range messages {
			fmt.Printf("%s got %s, reconsumeTimes %d\n", member, m.GetKeys(), m.ReconsumeTimes)
			if m.GetProperty("TAGS") == "pay" && m.ReconsumeTimes == 0 {
				return suspend(ctx, 50)
			} else {
				// Your work goes here.
			}
		}
		return consumer.ConsumeSuccess, nil
	}
	check(c.Subscribe("steps", consumer.MessageSelector{Type: consumer.TAG, Expression: "*"}, listener))
	check(c.Start())
	return c
}

func startCaches(member string) rocketmq.PushConsumer {
	c, err := rocketmq.NewPushConsumer(
		consumer.WithNameServer([]string{*nameServer}),
		consumer.WithGroupName("caches"),
		consumer.WithInstance(instance(member)),
		consumer.WithConsumerModel(consumer.BroadCasting),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
	)
	check(err)
	listener := func(ctx context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		for _, m := range messages {
			fmt.Printf("%s got %s, reconsumeTimes %d\n", member, m.GetKeys(), m.ReconsumeTimes)
			// Your work goes here.
		}
		return consumer.ConsumeSuccess, nil
	}
	check(c.Subscribe("orders", consumer.MessageSelector{Type: consumer.TAG, Expression: "price"}, listener))
	check(c.Start())
	return c
}

func startCaches2(member string) rocketmq.PushConsumer {
	c, err := rocketmq.NewPushConsumer(
		consumer.WithNameServer([]string{*nameServer}),
		consumer.WithGroupName("caches"),
		consumer.WithInstance(instance(member)),
		consumer.WithConsumerModel(consumer.BroadCasting),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset),
	)
	check(err)
	listener := func(ctx context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
		for _, m := range messages {
			fmt.Printf("%s got %s, reconsumeTimes %d\n", member, m.GetKeys(), m.ReconsumeTimes)
			return consumer.ConsumeRetryLater, nil
		}
		return consumer.ConsumeSuccess, nil
	}
	check(c.Subscribe("orders", consumer.MessageSelector{Type: consumer.TAG, Expression: "price"}, listener))
	check(c.Start())
	return c
}

// In production, topics are made with mqadmin updateTopic.
func createTopics(ctx context.Context) {
	a, err := admin.NewAdmin(admin.WithResolver(primitive.NewPassthroughResolver([]string{*nameServer})))
	check(err)
	defer a.Close()
	check(a.CreateTopic(ctx, admin.WithBrokerAddrCreate(cmp.Or(*broker, *nameServer)),
		admin.WithTopicCreate("orders"), admin.WithReadQueueNums(2), admin.WithWriteQueueNums(2)))
	check(a.CreateTopic(ctx, admin.WithBrokerAddrCreate(cmp.Or(*broker, *nameServer)),
		admin.WithTopicCreate("steps"), admin.WithReadQueueNums(3), admin.WithWriteQueueNums(3)))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two clients with one id would take the same queues, so each run of the program has its own.
func instance(name string) string {
	return fmt.Sprint(name, "-", os.Getpid())
}

func number(m *primitive.MessageExt, property string) float64 {
	n, err := strconv.ParseFloat(m.GetProperty(property), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

func concurrently(ctx context.Context) *primitive.ConsumeConcurrentlyContext {
	c, _ := primitive.GetConcurrentlyCtx(ctx)
	return c
}

// suspend asks for a retry in place. The client pauses only if told here: it ignores WithSuspendCurrentQueueTimeMillis.
func suspend(ctx context.Context, millis int) (consumer.ConsumeResult, error) {
	c, _ := primitive.GetOrderlyCtx(ctx)
	c.SuspendCurrentQueueTimeMillis = millis
	return consumer.SuspendCurrentQueueAMoment, nil
}

func report(_ context.Context, result *primitive.SendResult, err error) {
	fmt.Println(result, err)
}

// selector goes by a message's queue or its sharding key, if it has one.
type selector struct{ producer.QueueSelector }

func (s selector) Select(m *primitive.Message, queues []*primitive.MessageQueue, lastBroker string) *primitive.MessageQueue {
	if m.Queue != nil {
		return queues[m.Queue.QueueId%len(queues)]
	}
	if m.GetShardingKey() != "" {
		return producer.NewHashQueueSelector().Select(m, queues, lastBroker)
	}
	return s.QueueSelector.Select(m, queues, lastBroker)
}

// Yours would run a database transaction, and look it up. Here each message carries both answers.
type transactions struct{}

var states = map[string]primitive.LocalTransactionState{
	"commit": primitive.CommitMessageState, "rollback": primitive.RollbackMessageState, "unknown": primitive.UnkonwnState,
}

func (transactions) ExecuteLocalTransaction(m *primitive.Message) primitive.LocalTransactionState {
	return states[m.GetProperty("local")]
}

func (transactions) CheckLocalTransaction(m *primitive.MessageExt) primitive.LocalTransactionState {
	return states[m.GetProperty("check")]
}
