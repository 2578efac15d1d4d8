package engine

import (
	"iter"

	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/scenario"
)

// newMember builds a member that the scenario declares. It is the only place where the world names a kind of consumer.
func (w *World) newMember(group scenario.Group, spec scenario.Member) consumer.Simulated {
	return consumer.NewPush(w.env, w.net, w.app, group, spec)
}

// simulatedMember is nil for a real program, and for a name that is no member's.
func (w *World) simulatedMember(name string) consumer.Simulated {
	m, _ := w.members[name].(consumer.Simulated)
	return m
}

// simulatedMembers yields the members that the world runs, in the scenario's order.
func (w *World) simulatedMembers() iter.Seq[consumer.Simulated] {
	return func(yield func(consumer.Simulated) bool) {
		for _, g := range w.scenario.Groups {
			for _, spec := range g.Members {
				m := w.simulatedMember(spec.Name)
				if m != nil && !yield(m) {
					return
				}
			}
		}
	}
}
