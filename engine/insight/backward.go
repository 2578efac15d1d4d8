package insight

import (
	"iter"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
)

// EventsBefore yields the kept events before an id, newest first and in place; 0 means all.
func (t *Tracker) EventsBefore(before event.ID) iter.Seq[*event.Event] {
	return func(yield func(*event.Event) bool) {
		id := t.last
		if before > 0 {
			id = min(id, before-1)
		}
		for id > max(0, t.last-limit.Events) && yield(t.slot(id-1)) {
			id--
		}
	}
}
