package interop;

import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;

/** The clients have fixed timeouts of 3 s, and on a busy machine loading their classes takes longer. This loads them first. */
final class WarmUp {
    private static final int ATTEMPTS = 10;
    private static boolean done;

    static synchronized void once(String nameServer) throws MQClientException {
        if (done) {
            return;
        }
        DefaultMQProducer producer = new DefaultMQProducer("warm-up");
        producer.setNamesrvAddr(nameServer);
        producer.setInstanceName("warm-up");
        producer.setMqClientApiTimeout(Lab.PATIENCE_MILLIS);
        producer.start();
        for (int attempt = 1; !done; attempt++) {
            try {
                producer.fetchPublishMessageQueues("orders");
                done = true;
            } catch (MQClientException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
        producer.shutdown();
    }

    /** Runs a take-home program, which is on the class path, against the name server that is the first argument. */
    public static void main(String[] args) throws Exception {
        once(args[0]);
        Class.forName("Main").getMethod("main", String[].class).invoke(null, (Object) args);
    }

    private WarmUp() {}
}
