package consumer

// Shift follows sim.Clock.Shift: each lease and pull stays as old as it was, as renewing them would have kept it.
func (m *Push) Shift(by int64) {
	if p := m.process; p != nil {
		p.notBefore += by
		for _, q := range p.queues {
			q.lockedAt, q.pulledAt = q.lockedAt+by, q.pulledAt+by
		}
	}
}
