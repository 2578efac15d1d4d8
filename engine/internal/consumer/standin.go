package consumer

import (
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// StandIn is what can be inferred of a real program from its requests.
type StandIn interface {
	Up() bool
	// Complete adds its status and its queues to a picture.
	Complete(view.Member) view.Member
	Offset(id protocol.QueueID) (int64, bool)
}

// NewReal returns a member that only pictures a real program. It cannot be started or stopped.
func NewReal(name, group string, program StandIn) *Member {
	return &Member{Name: name, Group: group, Real: program, status: "stopped"}
}

// Describe tells a real member what has become known of its program.
func (m *Member) Describe(clientID string, settings scenario.ConsumerSettings) {
	m.ClientID, m.settings = clientID, settings
}
