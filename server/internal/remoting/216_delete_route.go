package remoting

// deleteRoute is DELETE_TOPIC_IN_NAMESRV. A route goes with its topic, and a broker that still has the topic would register it again.
func deleteRoute(r *request) {
	if r.text("topic"); r.wellFormed() {
		r.succeed()
	}
}
