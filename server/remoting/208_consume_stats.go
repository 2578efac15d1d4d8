package remoting

// getConsumeStats is GET_CONSUME_STATS. mqlab measures no rates, so consumeTps is left out.
func getConsumeStats(r *request) {
	group, only := r.text("consumerGroup"), r.Fields["topic"]
	if !r.wellFormed() {
		return
	}
	var table offsetTable
	for _, topic := range r.live.Topics() {
		if topic != only && (only != "" || !r.live.Reads(group, topic)) {
			continue
		}
		settings, _ := r.live.Topic(topic)
		for id := range settings.ReadQueueNums {
			queue := r.live.Queue(topic, id)
			offset, _ := r.live.Offset(group, topic, id)
			table.add(r.live.QueueID(topic, id), object{
				"brokerOffset": queue.Max(), "consumerOffset": offset, "pullOffset": max(offset, r.live.PullOffset(group, topic, id)),
				"lastTimestamp": queue.WallTimeAt(offset - 1),
			})
		}
	}
	r.succeedWith(table.body())
}
