package remoting

import (
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/view"
)

type lockBody struct {
	ConsumerGroup, ClientID string
	MQSet                   []messageQueue
}

func (b lockBody) queues() (queues []view.QueueID) {
	for _, q := range b.MQSet {
		queues = append(queues, view.QueueID(q))
	}
	return queues
}

// lockQueues is LOCK_BATCH_MQ.
func lockQueues(r *request) {
	var body lockBody
	if r.decodeBody(&body); !r.wellFormed() {
		return
	}
	r.live.Lock(body.ConsumerGroup, body.ClientID, body.queues(), func(result live.Reply) {
		if r.refused(result) {
			return
		}
		granted := []messageQueue{}
		for _, q := range result.Body.([]view.QueueID) {
			granted = append(granted, messageQueue(q))
		}
		r.succeedWith(object{"lockOKMQSet": granted})
	})
}
