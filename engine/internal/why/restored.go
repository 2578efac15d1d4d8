package why

import (
	"cmp"

	"github.com/mqlab/mqlab/engine/event"
)

// beforeRestart answers for a message that room live read back from its journal, unless the reader still has it ahead
// or has met it since. The journal keeps records and offsets, and not what listeners did. last is as in unhandled.
func (r reader) beforeRestart(m *story, last *event.Event) *finding {
	if !m.Restored || last != nil && last.Kind != event.Stored {
		return nil
	}
	switch {
	case last == nil, r.ownOffsetsUnknown():
	case is(event.Stored, event.ReasonDeadLetter, event.ReasonRetryWait)(last) && r.did(last), !r.finished(last):
		return nil
	}
	return found("note.restored", cmp.Or(last, m.named()))
}

// ownOffsetsUnknown says that the group broadcasts, and that none of its members has come back.
func (r reader) ownOffsetsUnknown() bool {
	for _, g := range r.Scenario.Groups {
		if g.Name == r.group {
			return g.MessageModel == "BROADCASTING" && len(r.running()) == 0
		}
	}
	return false
}

// forgotten is the answer for a message whose events are no longer kept.
func forgotten(m *story) *finding {
	if m.Restored {
		return found("note.restored", m.named())
	}
	return found("unhandled.forgotten", m.named())
}
