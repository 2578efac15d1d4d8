package consumer

// Shift implements Simulated. Each lease and pull stays as old as it was, because the renewals and long polls that were skipped
// would have kept it so.
func (m *Push) Shift(by int64) {
	if p := m.process; p != nil {
		p.notBefore += by
		for _, q := range p.queues {
			q.lockedAt, q.pulledAt = q.lockedAt+by, q.pulledAt+by
		}
	}
}
