package remoting

// deleteTopic is DELETE_TOPIC_IN_BROKER.
func deleteTopic(r *request) {
	if topic := r.text("topic"); r.wellFormed() {
		r.answer(r.live.DeleteTopic(topic))
	}
}
