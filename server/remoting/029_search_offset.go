package remoting

// searchOffset is SEARCH_OFFSET_BY_TIMESTAMP, by wall time.
func searchOffset(r *request) {
	queue, at := r.live.Queue(r.text("topic"), r.int("queueId")), r.long("timestamp")
	offset := queue.Search(at)
	if r.Fields["boundaryType"] == "UPPER" { // the last record stored by then
		offset = max(queue.Search(max(at, at+1))-1, queue.Min)
	}
	if r.wellFormed() {
		r.succeed("offset", decimal(offset))
	}
}
