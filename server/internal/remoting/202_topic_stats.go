package remoting

// getTopicStats is GET_TOPIC_STATS_INFO.
func getTopicStats(r *request) {
	topic := r.text("topic")
	settings, result := r.live.Topic(topic)
	if !r.wellFormed() || r.refused(result) {
		return
	}
	var table offsetTable
	for id := range max(settings.ReadQueueNums, settings.WriteQueueNums) {
		queue := r.live.Queue(topic, id)
		table.add(r.live.QueueID(topic, id), object{"minOffset": queue.Min, "maxOffset": queue.Max(), "lastUpdateTimestamp": queue.WallTimeAt(queue.Max() - 1)})
	}
	r.succeedWith(table.body())
}
