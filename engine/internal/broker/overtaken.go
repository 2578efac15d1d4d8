package broker

// A consumer that gives a queue up does not cancel its long poll, so the broker can hold a pull whose reply nobody will read.
// A reset of the offset is handed out once, and in RocketMQ such a pull can take it, which undoes the reset. The model is
// kinder: it keeps the reset for the group's next pull whenever later requests show that the queue has changed hands.

// countPull numbers the pulls of a group on a queue.
func (s *server) countPull(key offsetKey) int64 {
	s.latestPull[key]++
	return s.latestPull[key]
}

// overtakePulls notes that somebody has asked where the group stands on a queue, as a member does when it takes the queue over.
func (s *server) overtakePulls(key offsetKey) {
	if s.latestPull[key] > 0 {
		s.latestPull[key]++
	}
}

// overtaken says whether the group has come for a queue again since a pull arrived. Broadcast members take nothing from each other.
func (s *server) overtaken(p *pull) bool {
	return p.number != s.latestPull[keyOf(p.Group, p.QueueID)] && !s.group(p.Group).broadcast
}
