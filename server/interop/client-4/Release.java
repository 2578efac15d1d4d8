package interop;

import org.apache.rocketmq.common.protocol.heartbeat.MessageModel;

/** What the common cases must know of 4.9.8. */
final class Release {
    static final String VERSION = "4.9.8";
    static final MessageModel BROADCASTING = MessageModel.BROADCASTING;
    static final String TAKE_HOME = "everything-4.9";
    /** What queryMsgById needs besides the id. */
    static final String TOPIC_OF_ID = "";

    private Release() {}
}
