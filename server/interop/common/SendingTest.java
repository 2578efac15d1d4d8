package interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.rocketmq.client.exception.MQBrokerException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.LocalTransactionState;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.client.producer.SendStatus;
import org.apache.rocketmq.client.producer.TransactionListener;
import org.apache.rocketmq.client.producer.TransactionMQProducer;
import org.apache.rocketmq.client.producer.selector.SelectMessageQueueByHash;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageAccessor;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.exception.RemotingTimeoutException;
import org.junit.jupiter.api.Test;

class SendingTest extends Lab {
    @Test
    void aMessageArrivesAsItWasSent() throws Exception {
        find("rocketmq-client-" + Release.VERSION, DefaultMQProducer.class.getProtectionDomain().getCodeSource().toString());
        Inbox inbox = Inbox.of(consumer("billing"));
        Message sent = new Message("orders", "支付", "order-1 user-7", 42, new byte[] {0, -1, 'x'}, true);
        sent.putUserProperty("note", "a=b; \"c\" 😀");
        SendResult result = producer().send(sent);
        assertEquals(SendStatus.SEND_OK, result.getSendStatus());

        MessageExt got = inbox.next();
        assertArrayEquals(new byte[] {0, -1, 'x'}, got.getBody());
        assertEquals(List.of("orders", "支付", "order-1 user-7", 42, "a=b; \"c\" 😀"),
                List.of(got.getTopic(), got.getTags(), got.getKeys(), got.getFlag(), got.getUserProperty("note")));
        assertEquals(List.of(result.getMsgId(), result.getMessageQueue().getQueueId(), 0L, 0),
                List.of(got.getMsgId(), got.getQueueId(), got.getQueueOffset(), got.getReconsumeTimes()));
        assertEquals("/" + nameServer, got.getStoreHost().toString());
    }

    @Test
    void asyncOnewayBatchAndSelector() throws Exception {
        Inbox inbox = Inbox.of(consumer("billing"));
        DefaultMQProducer producer = producer();
        CompletableFuture<SendResult> async = new CompletableFuture<>();
        producer.send(order("async"), new SendCallback() {
            @Override
            public void onSuccess(SendResult result) {
                async.complete(result);
            }

            @Override
            public void onException(Throwable e) {
                async.completeExceptionally(e);
            }
        });
        assertEquals(SendStatus.SEND_OK, async.get().getSendStatus());
        producer.sendOneway(order("oneway"));
        assertEquals(2, producer.send(List.of(order("batch-1"), order("batch-2"))).getOffsetMsgId().split(",").length);
        assertEquals(7 % 4, producer.send(order("selector"), new SelectMessageQueueByHash(), 7).getMessageQueue().getQueueId());
        assertEquals(List.of("async", "batch-1", "batch-2", "oneway", "selector"), inbox.keys(5));
    }

    @Test
    void aFirstSendCreatesItsTopicWithFourQueues() throws Exception {
        DefaultMQProducer producer = producer();
        producer.send(new Message("fresh", "hello".getBytes(UTF_8)));
        assertEquals(4, producer.fetchPublishMessageQueues("fresh").size());
        assertEquals("hello", messages("fresh").get(0).getString("body"));
    }

    @Test
    void aCompressedBodySurvivesARetry() throws Exception {
        Inbox inbox = Inbox.of(consumer("billing"), m -> m.getReconsumeTimes() > 0);
        String body = "0123456789".repeat(2000);
        producer().send(new Message("orders", body.getBytes(UTF_8)));
        MessageExt first = inbox.next();
        assertTrue(first.getStoreSize() < body.length() / 10, "it was stored compressed");
        assertEquals(body, new String(first.getBody(), UTF_8));
        assertEquals(body, messages("orders").get(0).getString("body"));
        await("the retry", () -> {
            advance("10s");
            return !inbox.isEmpty();
        });
        assertEquals(body, new String(inbox.next().getBody(), UTF_8));
    }

    @Test
    void delayLevelsAndTimersFollowTheSkippedClock() throws Exception {
        Inbox inbox = Inbox.of(consumer("billing"));
        DefaultMQProducer producer = producer();
        Message level = order("level"), relative = order("relative"), absolute = order("absolute");
        level.setDelayTimeLevel(17);
        producer.send(level);
        advance("50m");
        assertEquals(List.of(), messages("orders"));
        advance("10m");
        assertEquals("level", inbox.next().getKeys());

        // What 5.x's setDelayTimeSec and setDeliverTimeMs set. The client's clock is now an hour behind the broker's.
        MessageAccessor.putProperty(relative, "TIMER_DELAY_SEC", "3600");
        MessageAccessor.putProperty(absolute, "TIMER_DELIVER_MS", String.valueOf(System.currentTimeMillis() + 3_600_000));
        producer.send(relative);
        producer.send(absolute);
        advance("50m");
        assertEquals(1, messages("orders").size());
        advance("10m");
        assertEquals(List.of("absolute", "relative"), inbox.keys(2));
    }

    @Test
    void aTimerBeyondThreeDaysIsIllegal() throws Exception {
        Message late = order("late");
        MessageAccessor.putProperty(late, "TIMER_DELAY_SEC", String.valueOf(4 * 24 * 3600));
        DefaultMQProducer producer = producer();
        assertEquals(13, assertThrows(MQBrokerException.class, () -> producer.send(late)).getResponseCode());
    }

    @Test
    void transactionsCommitRollBackAndAreChecked() throws Exception {
        Inbox inbox = Inbox.of(consumer("billing"));
        TransactionMQProducer producer = new TransactionMQProducer("shop");
        producer.setTransactionListener(new TransactionListener() {
            @Override
            public LocalTransactionState executeLocalTransaction(Message m, Object state) {
                return (LocalTransactionState) state;
            }

            @Override
            public LocalTransactionState checkLocalTransaction(MessageExt m) {
                return m.getKeys().equals("checked") ? LocalTransactionState.COMMIT_MESSAGE : LocalTransactionState.ROLLBACK_MESSAGE;
            }
        });
        start(producer);
        producer.sendMessageInTransaction(order("rolled-back"), LocalTransactionState.ROLLBACK_MESSAGE);
        producer.sendMessageInTransaction(order("committed"), LocalTransactionState.COMMIT_MESSAGE);
        assertEquals("committed", inbox.next().getKeys());
        producer.sendMessageInTransaction(order("checked"), LocalTransactionState.UNKNOW);
        advance("1m");
        assertEquals("checked", inbox.next().getKeys());
        assertEquals(2, messages("orders").size());
    }

    @Test
    void aDroppedReplyIsATimeoutThoughTheMessageIsStored() throws Exception {
        DefaultMQProducer producer = producer();
        producer.send(order("warm-up"));
        command("{\"op\": \"drop\", \"kind\": \"send\", \"reply\": true}");
        MessageQueue queue = producer.fetchPublishMessageQueues("orders").get(0);
        assertThrows(RemotingTimeoutException.class, () -> producer.send(order("lost"), queue, 3000));
        await("the message", () -> messages("orders").size() == 2);
    }
}
