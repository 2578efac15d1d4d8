package consumer

import (
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// Member is one consumer of a group, of any kind, as the world and its diagnoses see it. They only look at it.
// Push is the simulated kind, and package live has another for a real program that is connected over TCP.
type Member interface {
	Identity() Identity
	// Up says whether it runs. One that is finishing its last calls before it stops still does.
	Up() bool
	// Broadcasts says whether it reads every queue for itself, instead of sharing them with its group.
	Broadcasts() bool
	// Subscriptions lists what its program asks for, which leaves out the group's retry topic.
	Subscriptions() scenario.Subscriptions
	// Offset is where the member itself stands on a queue, which the broker may not have heard yet.
	// It is not known for a queue that the member does not hold.
	Offset(protocol.QueueID) (offset int64, known bool)
	// SavedOffset is where a broadcast member would go on after a restart. The broker keeps no offset for such a member.
	SavedOffset(protocol.QueueID) int64
	// View is a bounded picture of it, without the tallies, which come from events.
	View() view.Member
}

// Identity names a member. Name is its node in the world, and ClientID is what it calls itself to a broker.
type Identity struct{ Name, Group, ClientID string }

// Simulated is a member that the world runs, and not only looks at. A real program starts, stops and keeps time by itself.
type Simulated interface {
	Member

	// Start runs a new process, which knows nothing yet.
	Start()
	// Warm finishes the start of a member that the scenario declares, so that it is ready for messages at t=0.
	Warm()
	// Configure replaces the settings.
	Configure(scenario.ConsumerSettings)
	// Stop ends the process and then calls then, which is later if the member first waits for its listener.
	Stop(how sim.Ending, then func())
	// Remove ends the member at once and for good. withGroup says that its group is removed too.
	Remove(withGroup bool)

	// Waits declares the timers that will change something, so that "Next timer" can go to them.
	Waits(declare sim.Waits, truth Truth)
	// Load counts what it holds in memory, for the world's limit: queues, messages and listener calls.
	Load() (queues, cached, calls int)
	// Shift moves the times that it remembers, when an idle world moves its clock without running its timers.
	Shift(by int64)
	// ReportAgain says that a topic was just deleted or created, so that its brokers have no offsets for it.
	ReportAgain(topic string)
}

// IsReal says whether a member is a real program.
func IsReal(m Member) bool {
	_, simulated := m.(Simulated)
	return m != nil && !simulated
}
