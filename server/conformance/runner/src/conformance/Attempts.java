package conformance;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.rocketmq.client.hook.SendMessageContext;
import org.apache.rocketmq.client.hook.SendMessageHook;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageBatch;
import org.apache.rocketmq.common.message.MessageClientIDSetter;
import org.apache.rocketmq.remoting.exception.RemotingTimeoutException;

/** Counts a call's attempts with the client's own hook, which sees those that fail to connect but no async retry. */
final class Attempts implements SendMessageHook {
    private final Map<String, Integer> byMsgId = new ConcurrentHashMap<>();

    int take(Message first) {
        String msgId = MessageClientIDSetter.getUniqID(first);
        Integer count = msgId == null ? null : byMsgId.remove(msgId);
        return count == null ? 0 : count;
    }

    @Override
    public String hookName() {
        return "attempts";
    }

    @Override
    public void sendMessageBefore(SendMessageContext context) {
        Message first = context.getMessage() instanceof MessageBatch batch ? batch.iterator().next() : context.getMessage();
        byMsgId.merge(MessageClientIDSetter.getUniqID(first), 1, Integer::sum);
    }

    /** If a timeout ends in the very millisecond that the send's budget does, the client tries again with no time left. */
    @Override
    public void sendMessageAfter(SendMessageContext context) {
        if (context.getException() instanceof RemotingTimeoutException) {
            Runner.orExit(() -> Thread.sleep(2)).run();
        }
    }
}
