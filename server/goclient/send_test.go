package goclient

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	rocketmq "github.com/apache/rocketmq-client-go/v2"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/mqtest"
)

func TestAMessageArrivesAsItWasSent(t *testing.T) {
	broker := start(t, 4)
	billing := listener{}.start(t, broker.Addr())
	m := message("order-1").WithTag("支付")
	m.WithProperty("note", `"quoted" 你好`)
	m.Flag = 7
	before := time.Now().UnixMilli()
	result := send(t, newProducer(t, broker.Addr()), m)

	got := billing.await(t, 1)[0]
	same(t, "body", string(got.Body), "body of order-1")
	same(t, "tag", got.GetTags(), "支付")
	same(t, "property", got.GetProperty("note"), `"quoted" 你好`)
	same(t, "flag", got.Flag, 7)
	same(t, "msgId", got.MsgId, result.MsgID)
	same(t, "offsetMsgId", got.OffsetMsgId, result.OffsetMsgID)
	same(t, "queue", got.Queue.QueueId, result.MessageQueue.QueueId)
	same(t, "store host", got.StoreHost, broker.Addr())
	same(t, "stored by the wall clock", got.StoreTimestamp >= before && got.StoreTimestamp <= time.Now().UnixMilli(), true)
}

func TestAsyncOnewayAndBatchSends(t *testing.T) {
	broker := start(t, 1)
	billing, p := listener{}.start(t, broker.Addr()), newProducer(t, broker.Addr())
	answered := make(chan error, 1)
	check(t, p.SendAsync(t.Context(), func(_ context.Context, _ *primitive.SendResult, err error) { answered <- err }, message("async")))
	check(t, <-answered)
	check(t, p.SendOneWay(t.Context(), message("oneway")))
	batch := send(t, p, message("batch-1"), message("batch-2").WithTag("second"))

	same(t, "the batch's first offset", batch.QueueOffset, 2)
	same(t, "its offsetMsgIds", len(strings.Split(batch.OffsetMsgID, ",")), 2)
	same(t, "delivered", sortedKeys(billing.await(t, 4)), "async batch-1 batch-2 oneway")
	same(t, "a batched message's tag", broker.Messages(topic)[3].Tag, "second")
}

func TestASendCreatesItsTopicWithFourQueues(t *testing.T) {
	t.Parallel()
	broker := mqtest.Start(t)
	p, queues := newProducer(t, broker.Addr()), map[int]int{}
	for i := range 8 {
		queues[send(t, p, message(fmt.Sprint(i))).MessageQueue.QueueId]++
	}
	same(t, "messages by queue", fmt.Sprint(queues), "map[0:2 1:2 2:2 3:2]")
}

func TestALargeBodyStaysCompressedOnTheBroker(t *testing.T) {
	broker := start(t, 1)
	billing, body := listener{}.start(t, broker.Addr()), bytes.Repeat([]byte("0123456789"), 10_000)
	send(t, newProducer(t, broker.Addr()), primitive.NewMessage(topic, bytes.Clone(body)))

	got := billing.await(t, 1)[0]
	same(t, "the consumer's body", bytes.Equal(got.Body, body), true)
	same(t, "stored small", got.StoreSize < 4096, true)
	same(t, "mqtest's body", bytes.Equal(broker.Messages(topic)[0].Body, body), true)
}

func TestDelayedMessagesWaitForTheBrokersClock(t *testing.T) {
	broker := start(t, 1)
	billing, p := listener{}.start(t, broker.Addr()), newProducer(t, broker.Addr())
	broker.Advance(48 * time.Hour) // a time to deliver at is still by the client's clock
	send(t, p, message("level-16").WithDelayTimeLevel(16))
	for key, property := range map[string][2]string{
		"in-1h": {"TIMER_DELAY_SEC", "3600"}, "in-2h": {"TIMER_DELAY_MS", "7200000"},
		"at-3h": {"TIMER_DELIVER_MS", fmt.Sprint(time.Now().Add(3 * time.Hour).UnixMilli())},
	} {
		m := message(key)
		m.WithProperty(property[0], property[1])
		send(t, p, m)
	}
	for due, step := range []time.Duration{28 * time.Minute, 4 * time.Minute, 30 * time.Minute, time.Hour, time.Hour} {
		broker.Advance(step)
		same(t, "in the topic", len(broker.Messages(topic)), due)
		billing.await(t, due)
	}
	same(t, "delivered", fmt.Sprint(keysOf(billing.messages())), "[level-16 in-1h in-2h at-3h]")
}

func TestADelayThatIsNotANumberIsRefused(t *testing.T) {
	broker := start(t, 1)
	p := newProducer(t, broker.Addr(), producer.WithRetry(0))
	for _, c := range []struct{ name, value, code string }{
		{"TIMER_DELAY_SEC", "30s", "13"}, {"TIMER_DELAY_SEC", "1.5", "13"}, {"TIMER_DELAY_MS", " 500", "13"},
		{"TIMER_DELAY_MS", "99999999999999999999", "13"}, {"TIMER_DELIVER_MS", "2030-01-01 10:00:00", "13"},
		{"DELAY", "10s", "1"}, {"DELAY", "2147483648", "1"},
	} {
		m := message("malformed")
		m.WithProperty(c.name, c.value)
		_, err := p.SendSync(t.Context(), m)
		if text := fmt.Sprint(err); !strings.Contains(text, "CODE: "+c.code+",") || !strings.Contains(text, c.name) {
			t.Errorf("%+v: %v", c, err)
		}
	}
	same(t, "stored", len(broker.Messages(topic)), 0)
}

func TestAConsumerSeesThePropertiesThatARealBrokerAdds(t *testing.T) {
	broker := start(t, 1)
	billing, p := listener{}.start(t, broker.Addr()), newProducer(t, broker.Addr())
	timed, levelled := message("timed"), message("levelled").WithDelayTimeLevel(18)
	timed.WithProperty("TIMER_DELAY_SEC", "30")
	levelled.WithProperty("TIMER_DELAY_SEC", "a level beats a timer, which is then not read")
	broker.Advance(48 * time.Hour)
	before := time.Now()
	send(t, p, timed)
	after := time.Now()
	send(t, p, levelled)
	broker.Advance(time.Minute)
	billing.await(t, 1)
	broker.Advance(3 * time.Hour)

	got := billing.await(t, 2)
	same(t, "TIMER_DELAY_SEC", got[0].GetProperty("TIMER_DELAY_SEC"), "30")
	same(t, "TIMER_DELAY_MS", got[0].GetProperty("TIMER_DELAY_MS"), "")
	out, err := strconv.ParseInt(got[0].GetProperty("TIMER_OUT_MS"), 10, 64)
	check(t, err)
	same(t, "TIMER_OUT_MS is the last whole second before it is due", out%1000 == 0 && out >= before.UnixMilli()+29_000 && out < after.UnixMilli()+30_000, true)
	same(t, "the timer beside a level", got[1].GetProperty("TIMER_DELAY_SEC"), "")
	same(t, "for traces", got[0].GetProperty("MSG_REGION")+" "+got[0].GetProperty("TRACE_ON"), "DefaultRegion true")
}

type verdicts struct {
	local  map[string]primitive.LocalTransactionState
	checks atomic.Int32
}

func (v *verdicts) ExecuteLocalTransaction(m *primitive.Message) primitive.LocalTransactionState {
	return v.local[strings.TrimSpace(m.GetKeys())]
}

func (v *verdicts) CheckLocalTransaction(m *primitive.MessageExt) primitive.LocalTransactionState {
	if v.checks.Add(1); m.Topic != topic {
		return primitive.RollbackMessageState
	}
	return primitive.CommitMessageState
}

func TestTransactions(t *testing.T) {
	broker := start(t, 1)
	billing := listener{}.start(t, broker.Addr())
	v := &verdicts{local: map[string]primitive.LocalTransactionState{
		"undecided": primitive.UnkonwnState, "rolled-back": primitive.RollbackMessageState, "committed": primitive.CommitMessageState,
	}}
	p, err := rocketmq.NewTransactionProducer(v, producerOptions(broker.Addr())...)
	check(t, err)
	check(t, p.Start())
	t.Cleanup(func() { check(t, p.Shutdown()) })
	for _, key := range []string{"undecided", "rolled-back", "committed"} {
		_, err := p.SendMessageInTransaction(t.Context(), message(key))
		check(t, err)
	}
	same(t, "before any check", sortedKeys(billing.await(t, 1)), "committed")

	broker.Advance(time.Hour) // which would be time enough to spend all 15 checks
	same(t, "after the check", sortedKeys(billing.await(t, 2)), "committed undecided")
	same(t, "checks", v.checks.Load(), 1)
	broker.Advance(time.Hour)
	same(t, "in the topic", len(broker.Messages(topic)), 2)
}

func TestASendWhoseReplyIsDroppedIsStoredTwice(t *testing.T) {
	broker := start(t, 1)
	p := newProducer(t, broker.Addr(), producer.WithSendMsgTimeout(5*time.Second)) // which the second attempt must keep to
	broker.Do("{op: drop, kind: send, reply: true}")
	result := send(t, p, message("order-1"))

	stored := broker.Messages(topic)
	same(t, "copies", len(stored), 2)
	for _, m := range stored {
		same(t, "msgId", m.MsgID, result.MsgID)
	}
}
