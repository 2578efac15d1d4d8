package remoting

import "github.com/mqlab/mqlab/engine/live"

// viewMessage is VIEW_MESSAGE_BY_ID, for any record of the commit log.
func viewMessage(r *request) {
	position := r.long("offset")
	if !r.wellFormed() {
		return
	}
	found := r.live.Record(position)
	if found == nil {
		r.refuse(live.SystemError, "no record is at the commit-log offset "+decimal(position))
		return
	}
	out := reply(r.Opaque, live.Reply{})
	out.records = []*live.Record{found}
	r.respond(out)
}
