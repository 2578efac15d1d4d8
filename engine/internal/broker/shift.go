package broker

// Shift follows sim.Clock.Shift: each lease stays as old as it was, as its holder's renewals would have kept it.
func (b *Broker) Shift(by int64) {
	b.eachServer(func(s *server) {
		for _, g := range s.groups {
			for queue, held := range g.leases {
				held.renewed += by
				g.leases[queue] = held
			}
		}
	})
}
