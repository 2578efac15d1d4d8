package conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The network faults that a scenario has set, by client and server. */
final class Faults {
    private static final Map<String, Set<Integer>> REQUEST_CODES = Map.of(
        "send", Set.of(10, 310, 320), "pull", Set.of(11), "offset", Set.of(15), "send-back", Set.of(36, 310),
        "heartbeat", Set.of(34), "lock", Set.of(41), "end-transaction", Set.of(37));

    private final List<Plan.Step> rules = new ArrayList<>();

    synchronized void add(Plan.Step rule) {
        rules.add(rule);
    }

    synchronized void heal() {
        rules.clear();
    }

    synchronized boolean cut(String client, String server) {
        return rules.stream().anyMatch(rule -> rule.op.equals("partition") && covers(rule, client, server));
    }

    synchronized long latency(String client, String server) {
        return rules.stream().filter(rule -> rule.op.equals("link") && covers(rule, client, server)).mapToLong(rule -> rule.latency).reduce(0, (a, b) -> b);
    }

    /** Uses up a drop, if one applies to a client's request or to the reply to it. */
    synchronized boolean drops(String client, int requestCode, boolean reply) {
        for (Plan.Step rule : rules) {
            if (rule.op.equals("drop") && rule.count > 0 && rule.reply == reply && client.equals(rule.node)
                && REQUEST_CODES.get(rule.kind).contains(requestCode)) {
                rule.count--;
                return true;
            }
        }
        return false;
    }

    private static boolean covers(Plan.Step rule, String client, String server) {
        return client.equals(rule.node) && (rule.peer == null || rule.peer.equals(server));
    }
}
