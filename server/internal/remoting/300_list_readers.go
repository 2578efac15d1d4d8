package remoting

import "slices"

// listReaders is QUERY_TOPIC_CONSUME_BY_WHO.
func listReaders(r *request) {
	if topic := r.text("topic"); r.wellFormed() {
		r.succeedWith(object{"groupList": list(slices.DeleteFunc(r.live.Groups(), func(group string) bool { return !r.live.Reads(group, topic) }))})
	}
}
