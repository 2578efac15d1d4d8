package remoting

// getMinOffset is GET_MIN_OFFSET.
func getMinOffset(r *request) {
	if queue := r.live.Queue(r.text("topic"), r.int("queueId")); r.wellFormed() {
		r.succeed("offset", decimal(queue.Min))
	}
}
