package remoting

import (
	"slices"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

// queryMessage is QUERY_MESSAGE. It gives the newest hits, oldest first. Its times are wall times.
func queryMessage(r *request) {
	topic, key, most := r.text("topic"), r.text("key"), r.int("maxNum")
	begin, end := r.long("beginTimestamp"), r.long("endTimestamp")
	if r.Fields["_UNIQUE_KEY_QUERY"] == "true" {
		most = 32 // a broker's defaultQueryMaxNum
	}
	if !r.wellFormed() {
		return
	}
	out, room := reply(r.Opaque, live.Reply{}), frame.MaxFrame-frame.MaxHeader
	var newest live.Record
	for _, hit := range r.live.Lookup(topic, key) {
		if len(out.records) < most && hit.WallTime >= begin && hit.WallTime <= end && hit.Size < room {
			out.records, room = append(out.records, hit), room-hit.Size
		}
	}
	if len(out.records) == 0 {
		out.Code, out.Remark = live.QueryNotFound, "no message has that key in that time"
	} else {
		newest = *out.records[0]
	}
	slices.Reverse(out.records)
	out.Fields = []string{"indexLastUpdateTimestamp", decimal(newest.WallTime), "indexLastUpdatePhyoffset", decimal(newest.Position)}
	r.respond(out)
}
