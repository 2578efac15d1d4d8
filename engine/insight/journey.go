package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

// journal is the events of one message, while they are kept.
type journal struct {
	steps    []step
	omitted  int
	troubled bool
}

// step is an event of a journey. It is copied only when it leaves the window of events.
type step struct {
	id   event.ID
	kept *event.Event
}

// rescue is shown each event that is about to leave the window.
func (t *Tracker) rescue(e *event.Event) {
	if s := t.find(e.Message); s != nil && s.steps != nil {
		if i := slices.IndexFunc(s.steps, func(s step) bool { return s.id == e.ID }); i >= 0 {
			s.steps[i].kept = new(*e)
		}
	}
}

func (t *Tracker) steps(s *story) []event.Event {
	events := slices.Grow([]event.Event(nil), len(s.steps))
	for _, step := range s.steps {
		if step.kept == nil {
			step.kept = t.slot(step.id - 1)
		}
		events = append(events, *step.kept)
	}
	return events
}

func (t *Tracker) remember(s *story, e *event.Event) {
	trouble := e.Result == "later" || e.Reason == "hang" || e.Kind == event.Lost || e.Kind == event.Ignored || e.Kind == event.PacketLost ||
		e.Status == "ERROR" || e.Kind == event.Delivered && s.fate(e.Group).repeated
	switch {
	case trouble && !s.troubled:
		s.troubled = true
		t.troubled = t.admit(t.troubled, s, true)
	case s.steps == nil:
		t.plain = t.admit(t.plain, s, false)
	}
	if len(s.steps) == limit.JourneySteps { // the start and the end tell most
		const cut = limit.JourneySteps / 4
		s.steps, s.omitted = slices.Delete(s.steps, cut, 2*cut), s.omitted+cut
	}
	if s.steps == nil {
		const usualSteps = 8
		s.steps, t.spare = slices.Grow(t.spare[:0], usualSteps), nil
	}
	s.steps = append(s.steps, step{id: e.ID})
}

// Journey returns a message's journey, and its latest copy in a lane.
func (t *Tracker) Journey(ordinal int) (journey view.Journey, parked Place, known bool) {
	s := t.find(ordinal)
	if s == nil {
		return journey, parked, false
	}
	return view.Journey{
		Message: s.Message, MsgID: s.msgID, Topic: s.topic, Copies: s.copies,
		Steps: t.steps(s), Omitted: s.omitted, Forgotten: s.steps == nil,
	}, s.parked, true
}

// admit adds a story to those that keep their steps. If that makes too many, the oldest forgets its own.
func (t *Tracker) admit(kept []*story, s *story, troubled bool) []*story {
	if len(kept) == limit.Journeys {
		if oldest := kept[0]; oldest.troubled == troubled && oldest != s && oldest.steps != nil {
			t.spare = oldest.steps
			oldest.journal = journal{omitted: oldest.omitted + len(oldest.steps)}
			t.dropIfOver(oldest)
		}
		kept[0], kept = nil, kept[1:]
	}
	return append(kept, s)
}
