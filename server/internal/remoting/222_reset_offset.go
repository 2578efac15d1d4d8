package remoting

import (
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/live"
)

// resetOffset is INVOKE_BROKER_TO_RESET_OFFSET, done on the server as in 5.x: a member's next pull is sent to the new offset.
func resetOffset(r *request) {
	topic, group, at, only := r.text("topic"), r.text("group"), r.long("timestamp"), r.intOr("queueId", -1)
	offset := int64(-1)
	if r.Fields["offset"] != "" && only >= 0 {
		offset = r.long("offset")
	}
	if !r.wellFormed() {
		return
	}
	if _, found := r.live.Topic(topic); offset != -1 && found.Code == live.Success && r.live.HasGroup(group) {
		if queue := r.live.Queue(topic, only); offset < queue.Min || offset > queue.Max()+1 { // a broker lets one too many pass
			r.refuse(live.SystemError, "the offset "+decimal(offset)+" is outside the queue's "+decimal(queue.Min)+" to "+decimal(queue.Max()))
			return
		}
	}
	offsets, result := r.live.ResetOffset(group, topic, only, func(queue live.Queue) int64 {
		switch {
		case offset >= 0:
			return offset
		case at < 0:
			return queue.Max()
		}
		return queue.Search(at)
	})
	if r.refused(result) {
		return
	}
	var table offsetTable
	for _, id := range slices.Sorted(maps.Keys(offsets)) {
		table.add(r.live.QueueID(topic, id), offsets[id])
	}
	r.succeedWith(table.body())
}
