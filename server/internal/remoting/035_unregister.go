package remoting

// unregister is UNREGISTER_CLIENT.
func unregister(r *request) {
	r.live.Unregister(r.Fields["producerGroup"], r.Fields["consumerGroup"])
	r.succeed()
}
