// Command shop is the real program of the browser tests. Its argument is the name server.
//
// For each line "send KEY" it sends to the topic orders. Its group billing prints "got KEY RECONSUMETIMES", and fails the key "poison".
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/admin"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"
	"github.com/apache/rocketmq-client-go/v2/rlog"
)

func main() {
	rlog.SetLogLevel("fatal")
	ctx, nameServer := context.Background(), []string{os.Args[1]}

	tools, err := admin.NewAdmin(admin.WithResolver(primitive.NewPassthroughResolver(nameServer)))
	check(err)
	check(tools.CreateTopic(ctx, admin.WithBrokerAddrCreate(nameServer[0]), admin.WithTopicCreate("orders"), admin.WithReadQueueNums(4), admin.WithWriteQueueNums(4)))

	billing, err := rocketmq.NewPushConsumer(consumer.WithNameServer(nameServer), consumer.WithGroupName("billing"), consumer.WithInstance("billing"),
		consumer.WithConsumeFromWhere(consumer.ConsumeFromFirstOffset))
	check(err)
	check(billing.Subscribe("orders", consumer.MessageSelector{Type: consumer.TAG, Expression: "pay || refund"}, bill))
	check(billing.Start())

	shop, err := rocketmq.NewProducer(producer.WithNameServer(nameServer), producer.WithGroupName("shop"), producer.WithInstanceName("shop"),
		producer.WithSendMsgTimeout(2*time.Second))
	check(err)
	check(shop.Start())
	fmt.Println("ready")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		key := strings.TrimPrefix(lines.Text(), "send ")
		_, err := shop.SendSync(ctx, primitive.NewMessage("orders", []byte("body")).WithTag("pay").WithKeys([]string{key}))
		check(err)
	}
}

func bill(_ context.Context, messages ...*primitive.MessageExt) (consumer.ConsumeResult, error) {
	m := messages[0]
	if fmt.Println("got", m.GetKeys(), m.ReconsumeTimes); m.GetKeys() == "poison" {
		return consumer.ConsumeRetryLater, nil
	}
	return consumer.ConsumeSuccess, nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
