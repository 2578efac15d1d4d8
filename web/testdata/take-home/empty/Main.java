// Needs org.apache.rocketmq:rocketmq-client:5.3.3 and Java 11 or later.
import org.apache.rocketmq.client.producer.DefaultMQProducer;

public class Main {
    static String nameServer = "127.0.0.1:9876";

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            nameServer = args[0];
        }
        createTopics();
        // The clients' threads keep the program running. Ctrl+C ends it.
    }

    // In production, topics are made with mqadmin updateTopic.
    @SuppressWarnings("deprecation")
    static void createTopics() throws Exception {
        DefaultMQProducer admin = new DefaultMQProducer("admin");
        admin.setNamesrvAddr(nameServer);
        admin.start();
        admin.shutdown();
    }
}
