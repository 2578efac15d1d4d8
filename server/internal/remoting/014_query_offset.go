package remoting

import "github.com/mqlab/mqlab/engine/live"

// queryOffset is QUERY_CONSUMER_OFFSET.
func queryOffset(r *request) {
	group, topic, queue := r.text("consumerGroup"), r.text("topic"), r.int("queueId")
	if !r.wellFormed() {
		return
	}
	r.live.QueryOffset(group, topic, queue, r.Fields["setZeroIfNotFound"] != "false", func(result live.Reply) {
		if !r.refused(result) {
			r.succeed("offset", decimal(result.Body.(int64)))
		}
	})
}
