package interop;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.common.message.MessageExt;

/** What a concurrent listener has been given. */
final class Inbox {
    private final BlockingQueue<MessageExt> messages = new LinkedBlockingQueue<>();

    static Inbox of(DefaultMQPushConsumer consumer) throws Exception {
        return of(consumer, m -> true);
    }

    /** Starts the consumer. */
    static Inbox of(DefaultMQPushConsumer consumer, Predicate<MessageExt> succeeds) throws Exception {
        Inbox inbox = new Inbox();
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            boolean success = succeeds.test(messages.get(0));
            inbox.messages.addAll(messages);
            return success ? ConsumeConcurrentlyStatus.CONSUME_SUCCESS : ConsumeConcurrentlyStatus.RECONSUME_LATER;
        });
        consumer.start();
        return inbox;
    }

    MessageExt next() throws InterruptedException {
        MessageExt message = messages.poll(Lab.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        assertNotNull(message, "no message came");
        return message;
    }

    /** The keys of the next n messages, sorted. */
    List<String> keys(int n) throws InterruptedException {
        List<String> keys = new ArrayList<>();
        while (keys.size() < n) {
            keys.add(next().getKeys());
        }
        keys.sort(null);
        return keys;
    }

    boolean isEmpty() {
        return messages.isEmpty();
    }
}
