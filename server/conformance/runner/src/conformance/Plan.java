package conformance;

import java.util.List;
import java.util.Map;

/** A parsed scenario, as plan.go writes it. Times are in ms, and settings hold only what differs from RocketMQ's defaults. */
public final class Plan {
    public String name;
    /** Goes before each topic, group and client id, so that many plans can share a broker. */
    public String prefix;
    public long until;
    /** Of a commit-log file. */
    public long fileSize;
    public boolean relayed;
    public List<Topic> topics = List.of();
    public List<Node> nodes = List.of();
    public List<Step> steps = List.of();

    public static final class Topic {
        public String name;
        public List<String> brokers;
        public int readQueueNums, writeQueueNums, perm;
    }

    /** A producer or, if it has a listener, a member. */
    public static final class Node {
        public String name, group, clientId, listener;
        public boolean stopped, byCircle;
        public Long consumeTimestamp;
        public Map<String, Object> settings = Map.of();
        public List<Subscription> subscribe = List.of();
        public List<Rule> rules = List.of();
    }

    public static final class Subscription {
        public String topic, expression;
        public boolean sql;
    }

    public static final class Rule {
        public String when, then;
        public long takes, perMessage;
        public int level;
        public Integer ackIndex;
    }

    public static final class Step {
        public long at, latency;
        public String op, node, peer, kind, group, topic, key;
        public boolean reply;
        public int count;
        public Long time;
        public Call call;
        public Node member;
        public Topic config;
    }

    public static final class Call {
        public String mode, broker, shardingKey, local;
        public Integer queue;
        public boolean batch;
        public long takes;
        public List<String> checks = List.of();
        public List<Message> messages;
    }

    public static final class Message {
        public String topic, key, tag;
        public String body = "";
        public int bodySize, delayLevel;
        public long delay;
        public Map<String, String> properties = Map.of();
    }

    /** The name that a topic or a group of the scenario has on the broker. */
    String qualified(String local) {
        return local.replaceFirst("^(%RETRY%|%DLQ%)?", "$1" + prefix);
    }

    String local(String qualified) {
        return qualified.replace(prefix, "");
    }
}
