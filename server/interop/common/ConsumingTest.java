package interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.alibaba.fastjson.JSONObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.rocketmq.client.consumer.DefaultLitePullConsumer;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.MessageSelector;
import org.apache.rocketmq.client.consumer.listener.ConsumeOrderlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerOrderly;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.selector.SelectMessageQueueByHash;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.message.MessageQueue;
import org.junit.jupiter.api.Test;

class ConsumingTest extends Lab {
    private static void sendTo(DefaultMQProducer producer, int queue, Message message) throws Exception {
        producer.send(message, new SelectMessageQueueByHash(), queue);
    }

    @Test
    void seventeenDeliveriesEndInADeadLetterThatCanBeResent() throws Exception {
        Inbox inbox = Inbox.of(consumer("billing"), m -> false);
        String msgId = producer().send(order("poison")).getMsgId();
        assertEquals(0, inbox.next().getReconsumeTimes());
        post("groups/billing/skip-to-dead-letter", "");
        for (int times = 1; times <= 16; times++) {
            MessageExt retry = inbox.next();
            assertEquals(List.of(times, "orders", msgId), List.of(retry.getReconsumeTimes(), retry.getTopic(), retry.getMsgId()));
        }
        assertTrue(inbox.isEmpty());
        JSONObject dead = deadLetters("billing").get(0);
        assertEquals(List.of(msgId, 17), List.of(dead.getString("msgId"), dead.getInteger("reconsumeTimes")));

        command("{\"op\": \"resend\", \"group\": \"billing\"}");
        assertEquals("poison", inbox.next().getKeys());
    }

    @SuppressWarnings("deprecation") // the only way to ask a push consumer for its queues
    private static long queuesOf(DefaultMQPushConsumer member) {
        return member.getDefaultMQPushConsumerImpl().getRebalanceImpl().getProcessQueueTable().keySet().stream()
                .filter(queue -> queue.getTopic().equals("orders")).count();
    }

    @Test
    void twoMembersShareTheQueuesAndOneTakesOver() throws Exception {
        List<DefaultMQPushConsumer> members = List.of(consumer("billing"), consumer("billing"));
        Inbox ofTheFirst = Inbox.of(members.get(0));
        await("all four queues", () -> queuesOf(members.get(0)) == 4);
        List<Inbox> inboxes = List.of(ofTheFirst, Inbox.of(members.get(1)));
        await("two queues each", () -> members.stream().allMatch(member -> queuesOf(member) == 2));
        DefaultMQProducer producer = producer();
        for (int queue = 0; queue < 4; queue++) {
            sendTo(producer, queue, order("q" + queue));
        }
        List<String> first = inboxes.get(0).keys(2), second = inboxes.get(1).keys(2);
        assertEquals(Set.of(List.of("q0", "q1"), List.of("q2", "q3")), Set.of(first, second));

        members.get(1).setAwaitTerminationMillisWhenShutdown(PATIENCE_MILLIS);
        members.get(1).shutdown();
        sendTo(producer, second.contains("q0") ? 0 : 2, order("later"));
        assertEquals("later", inboxes.get(0).next().getKeys());
    }

    @Test
    void anOrderlyConsumerRetriesInPlaceAndThenGivesUp() throws Exception {
        DefaultMQProducer producer = producer();
        for (String key : List.of("create", "pay", "complete")) {
            sendTo(producer, 1, order(key));
        }
        List<String> seen = new CopyOnWriteArrayList<>();
        DefaultMQPushConsumer consumer = consumer("shipping");
        consumer.setMaxReconsumeTimes(2);
        consumer.setSuspendCurrentQueueTimeMillis(10);
        consumer.registerMessageListener((MessageListenerOrderly) (messages, context) -> {
            String key = messages.get(0).getKeys();
            seen.add(key);
            return key.equals("pay") ? ConsumeOrderlyStatus.SUSPEND_CURRENT_QUEUE_A_MOMENT : ConsumeOrderlyStatus.SUCCESS;
        });
        consumer.start();
        await("the last step", () -> seen.contains("complete"));
        assertEquals(List.of("create", "pay", "pay", "pay", "complete"), seen);
        assertEquals(1, deadLetters("shipping").size());
    }

    @Test
    void everyBroadcastMemberGetsEveryMessage() throws Exception {
        List<Inbox> inboxes = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            DefaultMQPushConsumer member = consumer("caches");
            member.setMessageModel(Release.BROADCASTING);
            inboxes.add(Inbox.of(member));
        }
        DefaultMQProducer producer = producer();
        producer.send(order("a"));
        producer.send(order("b"));
        for (Inbox inbox : inboxes) {
            assertEquals(List.of("a", "b"), inbox.keys(2));
        }
    }

    @Test
    void aLitePullConsumerPollsCommitsAndSeeks() throws Exception {
        DefaultMQProducer producer = producer();
        for (int i = 0; i < 3; i++) {
            sendTo(producer, 2, order("n" + i));
        }
        DefaultLitePullConsumer consumer = connect(new DefaultLitePullConsumer("reports"));
        consumer.setAutoCommitIntervalMillis(1000);
        consumer.subscribe("orders", "*");
        consumer.start();
        atEnd(consumer::shutdown);
        assertEquals(List.of("n0", "n1", "n2"), poll(consumer, 3));
        MessageQueue queue = producer.fetchPublishMessageQueues("orders").get(2);
        await("the commit", () -> consumer.poll(50).isEmpty() && consumer.committed(queue) == 3);
        consumer.seek(queue, 1);
        assertEquals(List.of("n1", "n2"), poll(consumer, 2));
    }

    private static List<String> poll(DefaultLitePullConsumer consumer, int n) throws Exception {
        List<String> keys = new ArrayList<>();
        await(n + " messages", () -> {
            consumer.poll(200).forEach(m -> keys.add(m.getKeys()));
            return keys.size() >= n;
        });
        return keys;
    }

    @Test
    void tagsAndSqlChooseMessages() throws Exception {
        DefaultMQPushConsumer byTag = consumer("by-tag"), bySql = consumer("by-sql");
        byTag.subscribe("orders", "Aa || 退款");
        bySql.subscribe("orders", MessageSelector.bySql("amount BETWEEN 2 AND 3 AND TAGS <> 'Aa'"));
        for (DefaultMQPushConsumer consumer : List.of(byTag, bySql)) {
            consumer.setConsumeThreadMin(1); // so that a wrong message would come before the last right one
        }
        Inbox tagged = Inbox.of(byTag), selected = Inbox.of(bySql);
        DefaultMQProducer producer = producer();
        List<String> tags = List.of("pay", "BB", "Aa", "退款"); // BB has the hash of Aa
        for (int i = 0; i < tags.size(); i++) {
            Message message = order("n" + i);
            message.setTags(tags.get(i));
            message.putUserProperty("amount", String.valueOf(i));
            sendTo(producer, 0, message);
        }
        assertEquals(List.of("n2", "n3"), tagged.keys(2));
        assertEquals(List.of("n3"), selected.keys(1));
    }

    @Test
    void badSqlFailsTheStart() throws Exception {
        DefaultMQPushConsumer consumer = consumer("by-sql");
        consumer.subscribe("orders", MessageSelector.bySql("amount >"));
        assertEquals(23, assertThrows(MQClientException.class, () -> Inbox.of(consumer)).getResponseCode());
    }
}
