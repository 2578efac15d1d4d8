package remoting

import (
	"slices"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

// relay is a tool's request that was passed on to a consumer.
type relay struct {
	opaque int32
	from   *request
}

// mostRelays bounds those that one consumer has left unanswered.
const mostRelays = 16

// getRunningInfo is GET_CONSUMER_RUNNING_INFO, which only a real consumer can answer.
func getRunningInfo(r *request) {
	group, clientID := r.text("consumerGroup"), r.text("clientId")
	if !r.wellFormed() {
		return
	}
	to := r.connOf(group, clientID)
	if to == nil {
		r.refuse(live.SystemError, "no real consumer of that group has that client id")
		return
	}
	if len(to.relays) == mostRelays {
		to.failRelays()
	}
	fields := []string{"consumerGroup", group, "clientId", clientID, "jstackEnable", either(r.Fields["jstackEnable"] == "true", "true", "false")}
	to.relays = append(to.relays, relay{to.ask(outgoing{Head: frame.Head{Code: r.Code, Fields: fields}}), r})
}

// relayReply takes a client's reply. Any other than to a relay is ignored: the Go client answers even what is one-way.
func (r *request) relayReply() {
	i := slices.IndexFunc(r.relays, func(waiting relay) bool { return waiting.opaque == r.Opaque })
	if i < 0 {
		return
	}
	asker := r.relays[i].from
	r.relays = slices.Delete(r.relays, i, i+1)
	out := reply(asker.Opaque, live.Reply{Code: r.Code, Remark: r.Remark})
	out.body = r.Body
	asker.respond(out)
}

func (c *conn) failRelays() {
	for _, waiting := range c.relays {
		waiting.from.refuse(live.SystemError, "the consumer did not answer")
	}
	c.relays = nil
}
