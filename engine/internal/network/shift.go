package network

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/sim"
)

// Shift follows sim.Clock.Shift, which has moved the packets on their way.
func (n *Network) Shift(by int64) {
	for over := range n.arrivals {
		n.arrivals[over] += by
	}
}

// Steady says that no fault in force can make routine traffic fare differently in one minute than in the last.
func (f *faults) Steady() bool {
	return !slices.ContainsFunc(f.rules, func(r rule) bool {
		return r.Kind == Loss && r.Amount > 0 && r.Amount < 100 || r.Kind == Latency && r.Amount > sim.RoutineSpan
	})
}
