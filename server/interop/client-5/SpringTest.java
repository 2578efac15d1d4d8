package interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.producer.SendStatus;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.spring.annotation.RocketMQMessageListener;
import org.apache.rocketmq.spring.core.RocketMQListener;
import org.apache.rocketmq.spring.core.RocketMQPushConsumerLifecycleListener;
import org.apache.rocketmq.spring.core.RocketMQTemplate;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

class SpringTest extends Lab {
    @EnableAutoConfiguration
    static class Shop {}

    public static class Payment {
        public int amount;
    }

    @RocketMQMessageListener(topic = "orders", selectorExpression = "pay", consumerGroup = "billing", maxReconsumeTimes = 2)
    static class Billing implements RocketMQListener<Payment>, RocketMQPushConsumerLifecycleListener {
        final List<Integer> amounts = new CopyOnWriteArrayList<>();

        @Override
        public void prepareStart(DefaultMQPushConsumer consumer) {
            consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        }

        @Override
        public void onMessage(Payment payment) {
            amounts.add(payment.amount);
            if (payment.amount < 0) {
                throw new IllegalArgumentException("a negative amount");
            }
        }
    }

    private static Payment payment(int amount) {
        Payment payment = new Payment();
        payment.amount = amount;
        return payment;
    }

    private ConfigurableApplicationContext startShop() {
        // Logback is configured already, and would refuse to open its file again for a second context.
        System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
        ConfigurableApplicationContext spring = SpringApplication.run(new Class<?>[] {Shop.class, Billing.class}, new String[] {
            "--rocketmq.name-server=" + nameServer, "--rocketmq.producer.group=shop",
            "--rocketmq.producer.send-message-timeout=" + PATIENCE_MILLIS,
            "--spring.main.banner-mode=off",
        });
        atEnd(spring::close);
        return spring;
    }

    @Test
    void testsThatShareAContextCanResetBetweenThem() throws Exception {
        ConfigurableApplicationContext spring = startShop();
        RocketMQTemplate template = spring.getBean(RocketMQTemplate.class);
        List<Integer> amounts = spring.getBean(Billing.class).amounts;

        // The second test sends past the offsets that the first one left in the listener.
        for (int count : new int[] {4, 8}) {
            List<Integer> sent = IntStream.range(100 * count, 101 * count).boxed().toList();
            sent.forEach(amount -> template.syncSend("orders:pay", payment(amount)));
            await(count + " payments", () -> amounts.containsAll(sent));
            post("reset", "");
        }
    }

    @Test
    void aTemplateSendsToAListener() throws Exception {
        ConfigurableApplicationContext spring = startShop();
        RocketMQTemplate template = spring.getBean(RocketMQTemplate.class);
        List<Integer> amounts = spring.getBean(Billing.class).amounts;

        template.convertAndSend("orders:refund", payment(1));
        assertEquals(SendStatus.SEND_OK, template.syncSend("orders:pay", payment(5)).getSendStatus());
        await("the payment", () -> amounts.contains(5));
        template.syncSendOrderly("orders:pay", payment(-1), "order-1");
        await("the bad payment", () -> amounts.contains(-1));
        post("groups/billing/skip-to-dead-letter", "");
        assertEquals(List.of(5, -1, -1, -1), amounts);
        assertEquals("{\"amount\":-1}", deadLetters("billing").get(0).getString("body"));
    }
}
