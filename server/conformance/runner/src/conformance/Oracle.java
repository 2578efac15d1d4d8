package conformance;

import com.alibaba.fastjson.JSON;
import com.alibaba.fastjson.JSONArray;
import com.alibaba.fastjson.JSONObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.rocketmq.client.consumer.AllocateMessageQueueStrategy;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.rebalance.AllocateMessageQueueAveragely;
import org.apache.rocketmq.client.consumer.rebalance.AllocateMessageQueueAveragelyByCircle;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.selector.SelectMessageQueueByHash;
import org.apache.rocketmq.common.BrokerConfig;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.store.config.MessageStoreConfig;

/** Answers questions with RocketMQ's own classes, a line for each line of JSON. oracle.go asks them. */
public final class Oracle {
    private Oracle() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            JSONObject question = JSON.parseObject(line);
            System.out.println("answer " + switch (question.getString("ask")) {
                case "sql" -> verdicts(question.getString("text"), question.getJSONArray("messages"));
                case "shard" -> shard(question.getString("text"), question.getIntValue("queues"));
                case "default" -> defaultOf(question.getString("text"));
                case "AVG" -> owners(new AllocateMessageQueueAveragely(), question);
                case "AVG_BY_CIRCLE" -> owners(new AllocateMessageQueueAveragelyByCircle(), question);
                default -> throw new IllegalArgumentException(line);
            });
        }
        System.exit(0);
    }

    private static String verdicts(String expression, JSONArray messages) {
        var letters = new StringBuilder();
        for (int i = 0; i < messages.size(); i++) {
            letters.append(Sql.verdict(expression, messages.getJSONObject(i)));
        }
        return letters.charAt(0) == 'R' ? "R" : letters.toString();
    }

    private static Object defaultOf(String setting) throws ReflectiveOperationException {
        for (Object config : List.of(new BrokerConfig(), new MessageStoreConfig(), new DefaultMQProducer(), new DefaultMQPushConsumer())) {
            for (Method getter : config.getClass().getMethods()) {
                if (getter.getName().matches("(?i)(get|is)" + setting)) {
                    Object value = getter.invoke(config);
                    return value instanceof Enum<?> constant ? constant.name() : value;
                }
            }
        }
        return "no such setting";
    }

    private static String shard(String key, int count) {
        return Integer.toString(new SelectMessageQueueByHash().select(queues(count), null, Producer.shardingArgument(key)).getQueueId());
    }

    /** The client id that each queue goes to. The ids are sorted as RebalanceImpl sorts them. */
    private static String owners(AllocateMessageQueueStrategy strategy, JSONObject question) {
        List<String> ids = new ArrayList<>(question.getJSONArray("members").toJavaList(String.class));
        Collections.sort(ids);
        List<MessageQueue> all = queues(question.getIntValue("queues"));
        return all.stream()
            .map(queue -> ids.stream().filter(id -> strategy.allocate("g", id, all, ids).contains(queue)).collect(Collectors.joining("+")))
            .collect(Collectors.joining(" "));
    }

    private static List<MessageQueue> queues(int count) {
        return IntStream.range(0, count).mapToObj(id -> new MessageQueue("t", "b", id)).toList();
    }
}
