package remoting

import (
	"github.com/mqlab/mqlab/engine/scenario"
)

// updateTopic is UPDATE_AND_CREATE_TOPIC. It ignores order and attributes.
func updateTopic(r *request) {
	topic := r.text("topic")
	settings := scenario.TopicSettings{ReadQueueNums: r.int("readQueueNums"), WriteQueueNums: r.int("writeQueueNums"), Perm: r.int("perm")}
	if r.wellFormed() {
		r.answer(r.live.SetTopic(topic, settings))
	}
}
