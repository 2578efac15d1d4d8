package remoting

// updateOffset is UPDATE_CONSUMER_OFFSET.
func updateOffset(r *request) {
	group, topic, queue, offset := r.text("consumerGroup"), r.text("topic"), r.int("queueId"), r.long("commitOffset")
	if r.wellFormed() {
		r.live.UpdateOffset(group, topic, queue, offset, r.answer)
	}
}
