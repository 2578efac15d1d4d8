package remoting

import (
	"errors"

	"github.com/mqlab/mqlab/engine/live"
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

// CreateTopic does what that request does. Call it without the lock.
func (s *Server) CreateTopic(name string, queues int) error {
	s.Lock()
	defer s.Unlock()
	if !s.reserve(0) {
		return s.gateway.Refuse("live-disk")
	}
	settings := scenario.DefaultTopic()
	settings.ReadQueueNums, settings.WriteQueueNums = queues, queues
	if result := s.gateway.SetTopic(name, settings); result.Code != live.Success {
		return errors.New(result.Remark)
	}
	return s.written()
}
