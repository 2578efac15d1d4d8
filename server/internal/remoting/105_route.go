package remoting

import (
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/scenario"
)

// getRoute is GET_ROUTEINFO_BY_TOPIC. The Go client needs its body free of white space.
func getRoute(r *request) {
	topic := r.text("topic")
	if !r.wellFormed() {
		return
	}
	r.live.Route(topic, func(result live.Reply) {
		if r.refused(result) {
			return
		}
		settings := result.Body.(scenario.TopicSettings)
		queues := object{
			"brokerName": r.live.BrokerName(), "readQueueNums": settings.ReadQueueNums, "writeQueueNums": settings.WriteQueueNums,
			"perm": settings.Perm, "topicSysFlag": 0,
		}
		r.succeedWith(object{"brokerDatas": []object{r.brokerData()}, "queueDatas": []object{queues}, "filterServerTable": object{}})
	})
}
