package remoting

import "github.com/mqlab/mqlab/engine/live"

// listConsumers is GET_CONSUMER_LIST_BY_GROUP.
func listConsumers(r *request) {
	group := r.text("consumerGroup")
	if !r.wellFormed() {
		return
	}
	r.live.ListConsumers(group, func(result live.Reply) {
		if !r.refused(result) {
			r.succeedWith(object{"consumerIdList": result.Body})
		}
	})
}
