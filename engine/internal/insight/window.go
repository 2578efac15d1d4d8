package insight

import (
	"iter"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
)

const (
	pageEvents = 128
	// The page that is being written over holds none of the events that are promised.
	windowPages = limit.Events/pageEvents + 2
)

// window is a ring of the latest events, in pages so that growing copies nothing.
type window struct {
	pages [windowPages]*[pageEvents]event.Event
	// stepsIn counts the events of each page that a journey refers to.
	stepsIn [windowPages]int
	last    event.ID
}

func pageOf(id event.ID) int { return int(uint64(id-1) / pageEvents % windowPages) }

func (w *window) event(id event.ID) *event.Event {
	return &w.pages[pageOf(id)][uint64(id-1)%pageEvents]
}

// Last is the id of the latest event.
func (w *window) Last() event.ID { return w.last }

// keep numbers an event and puts it in the window. Before an old page is used again, journeys copy the steps that they have in it.
func (t *Tracker) keep(e event.Event) *event.Event {
	if at := pageOf(t.last + 1); t.last%pageEvents == 0 {
		if t.pages[at] == nil {
			t.pages[at] = new([pageEvents]event.Event)
		}
		for i := 0; i < pageEvents && t.stepsIn[at] > 0; i++ {
			t.rescue(&t.pages[at][i])
		}
	}
	t.last++
	e.ID = t.last
	*t.event(e.ID) = e
	return t.event(e.ID)
}

// Events lists the events after an id that are still kept.
func (w *window) Events(after event.ID) []event.Event {
	from := max(after, w.last-limit.Events, 0)
	events := make([]event.Event, 0, max(0, w.last-from))
	for id := from; id < w.last; id++ {
		events = append(events, *w.event(id + 1))
	}
	return events
}

// EventsBefore yields the kept events before an id, newest first and in place; 0 means all.
func (w *window) EventsBefore(before event.ID) iter.Seq[*event.Event] {
	return func(yield func(*event.Event) bool) {
		id := w.last
		if before > 0 {
			id = min(id, before-1)
		}
		for id > max(0, w.last-limit.Events) && yield(w.event(id)) {
			id--
		}
	}
}
