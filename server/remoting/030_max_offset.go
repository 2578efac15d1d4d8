package remoting

// getMaxOffset is GET_MAX_OFFSET.
func getMaxOffset(r *request) {
	if queue := r.live.Queue(r.text("topic"), r.int("queueId")); r.wellFormed() {
		r.succeed("offset", decimal(queue.Max()))
	}
}
