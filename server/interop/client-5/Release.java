package interop;

import org.apache.rocketmq.remoting.protocol.heartbeat.MessageModel;

/** What the common cases must know of 5.3.3. */
final class Release {
    static final String VERSION = "5.3.3";
    static final MessageModel BROADCASTING = MessageModel.BROADCASTING;
    static final String TAKE_HOME = "everything";
    /** What queryMsgById needs besides the id. */
    static final String TOPIC_OF_ID = " -t orders";

    private Release() {}
}
