package remoting

import "github.com/mqlab/mqlab/engine/live"

// getMinOffset is GET_MIN_OFFSET.
func getMinOffset(r *request) { r.lookUpOffset(func(queue live.Queue) int64 { return queue.Min }) }
