package goclient

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/admin"
	"github.com/apache/rocketmq-client-go/v2/consumer"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/mqtest"
)

// The waits add up to 4 h 45 min 40 s. The time allowed is dozens of times what it takes, and less than one stalled pull or rebalance.
func TestSeventeenDeliveriesReachTheDeadLetterQueueInUnderFiveSeconds(t *testing.T) {
	broker := mqtest.Start(t) // not in parallel, since it is timed
	began := time.Now()
	broker.CreateTopic(topic, 4)
	billing := listener{result: alwaysFail}.start(t, broker.Addr())
	result := send(t, newProducer(t, broker.Addr()), message("order-1"))
	broker.SkipToDeadLetter("billing")
	took := time.Since(began)

	t.Log("took", took)
	same(t, "under 5 s", took < 5*time.Second, true)
	same(t, "deliveries", len(billing.messages()), 17)
	for i, m := range billing.messages() {
		same(t, "reconsumeTimes", int(m.ReconsumeTimes), i)
		same(t, "the topic that the listener sees", m.Topic, topic)
	}
	letters := broker.DeadLetters("billing")
	same(t, "dead letters", len(letters), 1)
	same(t, "its msgId", letters[0].MsgID, result.MsgID)
	same(t, "its reconsumeTimes", letters[0].ReconsumeTimes, 17)
	same(t, "its body", string(letters[0].Body), "body of order-1")

	broker.Do("{op: resend, group: billing}")
	same(t, "resent", billing.await(t, 18)[17].MsgId, result.MsgID)
}

func TestOneAdvanceYieldsOneRetry(t *testing.T) {
	broker := start(t, 1)
	billing := listener{result: alwaysFail, options: []consumer.Option{consumer.WithMaxReconsumeTimes(2)}}.start(t, broker.Addr())
	send(t, newProducer(t, broker.Addr()), message("order-1"))
	for retries := 1; retries <= 2; retries++ {
		eventually(t, "a retry", func() bool {
			broker.Advance(time.Hour)
			return len(broker.Messages("%RETRY%billing")) >= retries
		})
	}
	eventually(t, "a dead letter", func() bool { return len(broker.DeadLetters("billing")) == 1 })
	same(t, "deliveries", len(billing.messages()), 3)
}

func TestTagsAndSQL92(t *testing.T) {
	broker := start(t, 1)
	byTag := listener{group: "by-tag", selector: consumer.MessageSelector{Type: consumer.TAG, Expression: "pay || 退款"}}.start(t, broker.Addr())
	bySQL := listener{group: "by-sql", selector: consumer.MessageSelector{Type: consumer.SQL92, Expression: "amount > 100 AND TAGS <> '退款'"}}.start(t, broker.Addr())
	p := newProducer(t, broker.Addr())
	for _, key := range []string{"create-50", "pay-50", "create-500", "退款-500", "pay-500"} {
		tag, amount, _ := strings.Cut(key, "-")
		m := message(key).WithTag(tag)
		m.WithProperty("amount", amount)
		send(t, p, m)
	}
	same(t, "by tag", sortedKeys(byTag.await(t, 3)), "pay-50 pay-500 退款-500")
	same(t, "by SQL92", sortedKeys(bySQL.await(t, 2)), "create-500 pay-500")
}

func TestASelectorAndAnOrderlyListenerKeepEachOrdersSteps(t *testing.T) {
	broker := start(t, 4)
	p, steps := newProducer(t, broker.Addr(), producer.WithQueueSelector(producer.NewHashQueueSelector())), []string{"create", "pay", "ship"}
	for _, step := range steps {
		for order := range 5 {
			send(t, p, message(step).WithShardingKey(fmt.Sprint("order-", order)))
		}
	}
	billing := listener{options: []consumer.Option{consumer.WithConsumerOrder(true)}}.start(t, broker.Addr())
	byOrder := map[string][]*primitive.MessageExt{}
	for _, m := range billing.await(t, 15) {
		byOrder[m.GetShardingKey()] = append(byOrder[m.GetShardingKey()], m)
	}
	same(t, "orders", len(byOrder), 5)
	for order, messages := range byOrder {
		same(t, order, fmt.Sprint(keysOf(messages)), fmt.Sprint(steps))
	}
}

func TestEachBroadcastingMemberGetsEveryMessage(t *testing.T) {
	broker := start(t, 2)
	broadcast := listener{options: []consumer.Option{consumer.WithConsumerModel(consumer.BroadCasting)}}
	one, other, p := broadcast.start(t, broker.Addr()), broadcast.start(t, broker.Addr()), newProducer(t, broker.Addr())
	send(t, p, message("a"))
	send(t, p, message("b"))
	same(t, "one", sortedKeys(one.await(t, 2)), "a b")
	same(t, "the other", sortedKeys(other.await(t, 2)), "a b")
}

func TestMembersShareTheQueuesAndTakeOverAtOnce(t *testing.T) {
	broker := start(t, 2)
	one, other, p := listener{}.start(t, broker.Addr()), listener{}.start(t, broker.Addr()), newProducer(t, broker.Addr())
	has := func(m *member, key string) bool { return slices.Contains(keysOf(m.messages()), key) }
	round := 0
	eventually(t, "each member has one queue", func() bool {
		round++
		a, b := fmt.Sprint("a", round), fmt.Sprint("b", round)
		send(t, p, message(a))
		send(t, p, message(b))
		eventually(t, "the round's deliveries", func() bool { return (has(one, a) || has(other, a)) && (has(one, b) || has(other, b)) })
		return has(one, a) != has(other, a) && has(one, b) != has(other, b) && has(one, a) != has(one, b)
	})
	check(t, one.Shutdown())
	left := time.Now()
	send(t, p, message("x"))
	send(t, p, message("y"))
	eventually(t, "the other has both queues", func() bool { return has(other, "x") && has(other, "y") })
	same(t, "before its own 20 s rebalance", time.Since(left) < 15*time.Second, true)
}

func TestThePullConsumerGoesOnFromItsCommittedOffset(t *testing.T) {
	broker := start(t, 1)
	p := newProducer(t, broker.Addr())
	for _, key := range []string{"a", "b", "c"} {
		send(t, p, message(key))
	}
	c, err := rocketmq.NewPullConsumer(consumerOptions(t, broker.Addr(), "billing")...)
	check(t, err)
	check(t, c.Subscribe(topic, consumer.MessageSelector{}))
	check(t, c.Start())
	polled, err := c.Poll(t.Context(), patience)
	check(t, err)
	same(t, "polled, one at a time by default", sortedKeys(polled.GetMsgList()), "a")
	c.ACK(t.Context(), polled, consumer.ConsumeSuccess)
	check(t, c.PersistOffset(t.Context(), topic)) // it gets no reply, so that of the pull vouches for it
	pulled, err := c.PullFrom(t.Context(), polled.GetMQ(), 1, 32)
	check(t, err)
	same(t, "pulled", sortedKeys(pulled.GetMessageExts()), "b c")
	check(t, c.Shutdown())

	same(t, "the next member", sortedKeys(listener{}.start(t, broker.Addr()).await(t, 2)), "b c")
}

func TestTheAdminPackage(t *testing.T) {
	broker := start(t, 1)
	listener{}.start(t, broker.Addr())
	tool, err := admin.NewAdmin(admin.WithResolver(nameServer(broker.Addr())))
	check(t, err)
	defer tool.Close()
	topics := func() string {
		list, err := tool.FetchAllTopicList(t.Context())
		check(t, err)
		return strings.Join(list.TopicList, " ")
	}
	check(t, tool.CreateTopic(t.Context(), admin.WithTopicCreate("refunds"), admin.WithBrokerAddrCreate(broker.Addr()), admin.WithWriteQueueNums(3)))
	same(t, "topics", topics(), "orders %RETRY%billing refunds")
	queues, err := tool.FetchPublishMessageQueues(t.Context(), "refunds")
	check(t, err)
	same(t, "queues", len(queues), 3)
	groups, err := tool.GetAllSubscriptionGroup(t.Context(), broker.Addr(), patience)
	check(t, err)
	same(t, "retryMaxTimes", groups.SubscriptionGroupTable["billing"].RetryMaxTimes, 16)
	check(t, tool.DeleteTopic(t.Context(), admin.WithTopicDelete("refunds"), admin.WithBrokerAddrDelete(broker.Addr())))
	same(t, "topics at the end", topics(), "orders %RETRY%billing")
}
