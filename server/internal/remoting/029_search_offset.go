package remoting

import "github.com/mqlab/mqlab/engine/live"

// searchOffset is SEARCH_OFFSET_BY_TIMESTAMP, by wall time.
func searchOffset(r *request) {
	at := r.long("timestamp")
	r.lookUpOffset(func(queue live.Queue) int64 {
		if r.Fields["boundaryType"] == "UPPER" { // the last record stored by then
			return max(queue.Search(max(at, at+1))-1, queue.Min)
		}
		return queue.Search(at)
	})
}
