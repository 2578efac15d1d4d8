package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

// journal is the events of one message, while they are kept.
type journal struct {
	steps    []event.Event
	omitted  int
	troubled bool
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
		s.steps = slices.Grow(t.spare[:0], usualSteps)
		t.spare = nil
	}
	s.steps = append(s.steps, *e)
}

// Journey returns a message's journey, and its latest copy in a lane.
func (t *Tracker) Journey(ordinal int) (journey view.Journey, parked Place, known bool) {
	s := t.find(ordinal)
	if s == nil {
		return journey, parked, false
	}
	return view.Journey{
		Message: s.Message, MsgID: s.msgID, Topic: s.topic, Copies: s.copies,
		Steps: slices.Clone(s.steps), Omitted: s.omitted, Forgotten: s.steps == nil,
	}, s.parked, true
}

// admit adds a story to those that keep their steps. If that makes too many, the oldest forgets its own.
func (t *Tracker) admit(kept []*story, s *story, troubled bool) []*story {
	if len(kept) == limit.Journeys {
		if oldest := kept[0]; oldest.troubled == troubled && oldest != s {
			t.spare = oldest.steps
			oldest.journal = journal{omitted: oldest.omitted + len(oldest.steps)}
		}
		kept = kept[1:]
	}
	return append(kept, s)
}
