// Needs org.apache.rocketmq:rocketmq-client:4.9.8 and Java 11 or later.
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.MessageSelector;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.ConsumeOrderlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.client.consumer.listener.MessageListenerOrderly;
import org.apache.rocketmq.client.consumer.rebalance.AllocateMessageQueueAveragelyByCircle;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.LocalTransactionState;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.client.producer.TransactionListener;
import org.apache.rocketmq.client.producer.TransactionMQProducer;
import org.apache.rocketmq.client.producer.selector.SelectMessageQueueByHash;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.protocol.heartbeat.MessageModel;

public class Main {
    static String nameServer = "127.0.0.1:9876";

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            nameServer = args[0];
        }
        createTopics();
        startBilling("billing-1");
        startBigSpenders("big-spenders-1");
        startShipping("shipping-1");
        startCaches("cache-1");
        startCaches("cache-2");
        startCaches2("cache-3");

        DefaultMQProducer producerShop = new DefaultMQProducer("shop");
        producerShop.setNamesrvAddr(nameServer);
        producerShop.setInstanceName(instance("shop"));
        producerShop.setSendMsgTimeout(20000);
        producerShop.setRetryTimesWhenSendFailed(1);
        producerShop.setRetryTimesWhenSendAsyncFailed(1);
        producerShop.start();

        TransactionMQProducer producerShopTx = new TransactionMQProducer("shop-tx");
        producerShopTx.setNamesrvAddr(nameServer);
        producerShopTx.setInstanceName(instance("shop-tx"));
        producerShopTx.setSendMsgTimeout(20000);
        producerShopTx.setRetryTimesWhenSendFailed(1);
        producerShopTx.setRetryTimesWhenSendAsyncFailed(1);
        producerShopTx.setTransactionListener(new Transactions());
        producerShopTx.start();

        DefaultMQProducer producer2 = new DefaultMQProducer("__");
        producer2.setNamesrvAddr(nameServer);
        producer2.setInstanceName(instance("\u4ed3\u5e93"));
        producer2.setSendMsgTimeout(20000);
        producer2.setRetryAnotherBrokerWhenNotStoreOK(true);
        producer2.setSendLatencyFaultEnable(true);
        producer2.start();

        Message m;
        m = new Message("orders", "pay", "sync-1", "message 1".getBytes(StandardCharsets.UTF_8));
        m.putUserProperty("amount", "100");
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "sync-2", "message 2".getBytes(StandardCharsets.UTF_8));
        m.putUserProperty("amount", "200");
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "async", "message 1".getBytes(StandardCharsets.UTF_8));
        producerShop.send(m, producerShop.fetchPublishMessageQueues(m.getTopic()).get(1), new Report());
        m = new Message("orders", "pay", "oneway", "message 1".getBytes(StandardCharsets.UTF_8));
        producerShop.sendOneway(m, new SelectMessageQueueByHash(), 7);
        List<Message> batch5 = new ArrayList<>();
        m = new Message("orders", "pay", "batch-1", "message 1".getBytes(StandardCharsets.UTF_8));
        batch5.add(m);
        m = new Message("orders", "pay", "batch-2", "message 2".getBytes(StandardCharsets.UTF_8));
        batch5.add(m);
        System.out.println(producerShop.send(batch5, new SelectMessageQueueByHash().select(producerShop.fetchPublishMessageQueues(m.getTopic()), m, "lot")));
        m = new Message("orders", "pay", "large", "x".repeat(8192).getBytes(StandardCharsets.UTF_8));
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "level", "message 1".getBytes(StandardCharsets.UTF_8));
        m.setDelayTimeLevel(1);
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "timer", "message 1".getBytes(StandardCharsets.UTF_8));
        // RocketMQ 4 has no timer messages, only delay levels.
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "committed", "message 1".getBytes(StandardCharsets.UTF_8));
        m.putUserProperty("local", "commit");
        m.putUserProperty("check", "commit");
        System.out.println(producerShopTx.sendMessageInTransaction(m, null));
        m = new Message("orders", "pay", "rolled-back", "message 1".getBytes(StandardCharsets.UTF_8));
        m.putUserProperty("local", "rollback");
        m.putUserProperty("check", "rollback");
        System.out.println(producerShopTx.sendMessageInTransaction(m, null));
        m = new Message("orders", "pay", "poison", "body of the poison".getBytes(StandardCharsets.UTF_8));
        System.out.println(producerShop.send(m));
        m = new Message("orders", "refund", "second-try", "message 1".getBytes(StandardCharsets.UTF_8));
        System.out.println(producerShop.send(m));
        m = new Message("orders", "price", "new-price", "message 1".getBytes(StandardCharsets.UTF_8));
        System.out.println(producerShop.send(m));
        m = new Message("orders", "pay", "\"\\u0022);%s*/`\u8ba2\u5355\ud83d\ude00\\", "a\012b\015\011\000 strconv.Itoa {\012}".getBytes(StandardCharsets.UTF_8));
        System.out.println(producerShop.send(m));
        m = new Message("steps", "create", "order-1", "create order-1".getBytes(StandardCharsets.UTF_8));
        System.out.println(producer2.send(m, new SelectMessageQueueByHash(), "order-1"));
        m = new Message("steps", "pay", "order-1", "pay order-1".getBytes(StandardCharsets.UTF_8));
        System.out.println(producer2.send(m, new SelectMessageQueueByHash(), "order-1"));
        m = new Message("steps", "complete", "order-1", "complete order-1".getBytes(StandardCharsets.UTF_8));
        System.out.println(producer2.send(m, new SelectMessageQueueByHash(), "order-1"));
        // The clients' threads keep the program running. Ctrl+C ends it.
    }

    static void startBilling(String member) throws Exception {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("billing");
        consumer.setNamesrvAddr(nameServer);
        consumer.setInstanceName(instance(member));
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setMaxReconsumeTimes(3);
        consumer.setConsumeThreadMin(32);
        consumer.setConsumeThreadMax(32);
        consumer.subscribe("orders", "pay || refund");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            for (MessageExt m : messages) {
                System.out.println(member + " got " + m.getKeys() + ", reconsumeTimes " + m.getReconsumeTimes());
                // Left for you to write: when "note IN ('*/', '\\u000a', 'a\012b')", then fail.
                if ("poison".equals(m.getProperty("KEYS"))) {
                    sleep(5L);
                    context.setDelayLevelWhenNextConsume(-1);
                    return ConsumeConcurrentlyStatus.RECONSUME_LATER;
                } else if ("refund".equals(m.getProperty("TAGS")) && m.getReconsumeTimes() < 1) {
                    sleep(5L);
                    context.setDelayLevelWhenNextConsume(1);
                    throw new IllegalStateException("the handler failed");
                } else if (number(m, "amount") < 0 || "stuck".equals(m.getProperty("KEYS"))) {
                    sleep(5L);
                    sleep(Long.MAX_VALUE);
                } else if ("noise".equals(m.getProperty("KEYS"))) {
                    // Nothing to do.
                } else if ("half".equals(m.getProperty("KEYS"))) {
                    sleep(5L);
                    context.setAckIndex(0);
                    // Your work goes here.
                } else {
                    sleep(5L);
                    // Your work goes here.
                }
            }
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(consumer::shutdown));
    }

    static void startBigSpenders(String member) throws Exception {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("big-spenders");
        consumer.setNamesrvAddr(nameServer);
        consumer.setInstanceName(instance(member));
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setAllocateMessageQueueStrategy(new AllocateMessageQueueAveragelyByCircle());
        consumer.setConsumeMessageBatchMaxSize(2);
        consumer.setPullBatchSize(16);
        consumer.setPullThresholdForQueue(500);
        consumer.setPullThresholdSizeForQueue(50);
        consumer.setConsumeConcurrentlyMaxSpan(1000);
        consumer.setConsumeTimeout(5);
        consumer.setAwaitTerminationMillisWhenShutdown(100);
        consumer.subscribe("orders", MessageSelector.bySql("amount > 100"));
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            for (MessageExt m : messages) {
                System.out.println(member + " got " + m.getKeys() + ", reconsumeTimes " + m.getReconsumeTimes());
                // Left for you to write: when "1 = 2", then skip.
                sleep(10L / messages.size());
                sleep(1L);
                // Your work goes here.
            }
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(consumer::shutdown));
    }

    static void startShipping(String member) throws Exception {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("shipping");
        consumer.setNamesrvAddr(nameServer);
        consumer.setInstanceName(instance(member));
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setSuspendCurrentQueueTimeMillis(50);
        consumer.subscribe("steps", "*");
        consumer.registerMessageListener((MessageListenerOrderly) (messages, context) -> {
            for (MessageExt m : messages) {
                System.out.println(member + " got " + m.getKeys() + ", reconsumeTimes " + m.getReconsumeTimes());
                if ("pay".equals(m.getProperty("TAGS")) && m.getReconsumeTimes() == 0) {
                    return ConsumeOrderlyStatus.SUSPEND_CURRENT_QUEUE_A_MOMENT;
                } else {
                    // Your work goes here.
                }
            }
            return ConsumeOrderlyStatus.SUCCESS;
        });
        consumer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(consumer::shutdown));
    }

    static void startCaches(String member) throws Exception {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("caches");
        consumer.setNamesrvAddr(nameServer);
        consumer.setInstanceName(instance(member));
        consumer.setMessageModel(MessageModel.BROADCASTING);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.subscribe("orders", "price");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            for (MessageExt m : messages) {
                System.out.println(member + " got " + m.getKeys() + ", reconsumeTimes " + m.getReconsumeTimes());
                // Your work goes here.
            }
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(consumer::shutdown));
    }

    static void startCaches2(String member) throws Exception {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("caches");
        consumer.setNamesrvAddr(nameServer);
        consumer.setInstanceName(instance(member));
        consumer.setMessageModel(MessageModel.BROADCASTING);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.subscribe("orders", "price");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            for (MessageExt m : messages) {
                System.out.println(member + " got " + m.getKeys() + ", reconsumeTimes " + m.getReconsumeTimes());
                return ConsumeConcurrentlyStatus.RECONSUME_LATER;
            }
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(consumer::shutdown));
    }

    // In production, topics are made with mqadmin updateTopic.
    @SuppressWarnings("deprecation")
    static void createTopics() throws Exception {
        DefaultMQProducer admin = new DefaultMQProducer("admin");
        admin.setNamesrvAddr(nameServer);
        admin.start();
        admin.createTopic("TBW102", "orders", 2);
        admin.createTopic("TBW102", "steps", 3);
        admin.shutdown();
    }

    // Two clients with one id would take the same queues, so each run of the program has its own.
    static String instance(String name) {
        return name + "-" + ProcessHandle.current().pid();
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static double number(Message m, String property) {
        try {
            return Double.parseDouble(String.valueOf(m.getProperty(property)));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    static class Report implements SendCallback {
        public void onSuccess(SendResult result) {
            System.out.println(result);
        }

        public void onException(Throwable e) {
            e.printStackTrace();
        }
    }

    // Yours would run a database transaction, and look it up. Here each message carries both answers.
    static class Transactions implements TransactionListener {
        public LocalTransactionState executeLocalTransaction(Message m, Object arg) {
            return state(m.getUserProperty("local"));
        }

        public LocalTransactionState checkLocalTransaction(MessageExt m) {
            return state(m.getUserProperty("check"));
        }

        static LocalTransactionState state(String answer) {
            return "commit".equals(answer) ? LocalTransactionState.COMMIT_MESSAGE
                : "rollback".equals(answer) ? LocalTransactionState.ROLLBACK_MESSAGE : LocalTransactionState.UNKNOW;
        }
    }
}
