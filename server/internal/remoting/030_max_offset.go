package remoting

import "github.com/mqlab/mqlab/engine/live"

// getMaxOffset is GET_MAX_OFFSET.
func getMaxOffset(r *request) { r.lookUpOffset(live.Queue.Max) }

// lookUpOffset answers with an offset of the queue that the request names.
func (r *request) lookUpOffset(choose func(live.Queue) int64) {
	if topic, queue := r.text("topic"), r.int("queueId"); r.wellFormed() {
		offset := choose(r.live.Queue(topic, queue))
		r.live.LookedUp(topic, queue, offset)
		r.succeed("offset", decimal(offset))
	}
}
