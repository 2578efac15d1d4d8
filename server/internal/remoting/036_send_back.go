package remoting

import (
	"fmt"
	"strings"

	"github.com/mqlab/mqlab/engine/live"
)

// sendBack is CONSUMER_SEND_MSG_BACK.
func sendBack(r *request) {
	group, position, level, most := r.text("group"), r.long("offset"), r.int("delayLevel"), r.optional("maxReconsumeTimes")
	if r.wellFormed() && !r.refused(r.checkSameMessage(position)) {
		r.live.SendBack(group, position, level, most, r.answer)
	}
}

// checkSameMessage keeps a failure from before a reset from retrying whichever message has its position now.
// A client names its message by the msgId, or by the offsetMsgId, which ends with the position.
func (r *request) checkSameMessage(position int64) live.Reply {
	id, stored := r.Fields["originMsgId"], r.live.Record(position)
	if id == "" || stored == nil || id == stored.ID() || strings.HasSuffix(id, fmt.Sprintf("%016X", position)) {
		return live.Reply{}
	}
	return live.Reply{Code: live.SystemError, Remark: "another message is at that commit-log offset"}
}
