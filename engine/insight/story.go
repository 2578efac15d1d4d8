package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// story is what has become of one message.
type story struct {
	view.Message
	msgID, topic string
	sentAt       int64
	copies       int
	inOutbox     bool
	evicted      int    // of its copies
	keyed        *keyed // nil without a key
	parked       Place  // its latest copy in a lane
	fates        []fate
	readings     []reading
	custody
	journal
}

// Place names a stored record.
type Place struct {
	view.QueueID
	Offset int64
}

// fate is the message as one group has dealt with it, over all copies.
type fate struct {
	group      string
	state      view.State
	deliveries int
	successes  []success
	retrying   bool
	filtered   bool
	repeated   bool // it was delivered again after a success
	sentBack   int  // the reading that was last handed back, counted from 1
}

type success struct{ member, msgID string }

// reading is one copy as one reader has dealt with it: a group or, in broadcast, a member.
type reading struct {
	Place
	group, reader string
	state         view.State
	superseded    bool
	// A call that began in an earlier life of its member will never end.
	caller *memberStats
	life   int
}

func placeOf(e *event.Event) Place {
	return Place{view.QueueID{Broker: e.Broker, Topic: e.Topic, Queue: e.Queue}, e.Offset}
}

// firstReader is room for what most messages come to, in one allocation.
type firstReader struct {
	fate    [1]fate
	reading [1]reading
	success [1]success
}

func (s *story) fate(group string) *fate {
	for i := range s.fates {
		if s.fates[i].group == group {
			return &s.fates[i]
		}
	}
	added := fate{group: group, state: view.Waiting}
	if s.fates == nil {
		room := new(firstReader)
		s.fates, s.readings, added.successes = room.fate[:0], room.reading[:0], room.success[:0]
	}
	s.fates = append(s.fates, added)
	return &s.fates[len(s.fates)-1]
}

// reader is the member that an event is about if it broadcasts, and otherwise nobody in particular.
func (t *Tracker) reader(e *event.Event) string {
	if t.broadcasts(e.Member) {
		return e.Member
	}
	return ""
}

func (s *story) findReading(at Place, group, reader string) int {
	// The latest copy is nearly always the one.
	for i := len(s.readings) - 1; i >= 0; i-- {
		if r := &s.readings[i]; r.Offset == at.Offset && r.group == group && r.reader == reader && r.QueueID == at.QueueID {
			return i
		}
	}
	return -1
}

// mark gives the copy that an event is about a state, and returns its place among the readings.
func (t *Tracker) mark(s *story, e *event.Event, state view.State) int {
	at, reader, f := placeOf(e), t.reader(e), s.fate(e.Group)
	i := s.findReading(at, e.Group, reader)
	if i < 0 {
		i, s.readings = len(s.readings), append(s.readings, reading{Place: at, group: e.Group, reader: reader})
	}
	s.readings[i].state = state
	if len(f.successes) == 0 || state == view.Done {
		f.state = state
	}
	return i
}

func (t *Tracker) follow(s *story, e *event.Event) {
	switch e.Kind {
	case event.Stored:
		t.stored(s, e)
	case event.Outbox:
		s.inOutbox = e.Reason == "saved"
	case event.Filtered:
		t.mark(s, e, view.Filtered)
		if f := s.fate(e.Group); !f.filtered {
			f.filtered = true
			entry(t.groups, e.Group).Filtered++
		}
	case event.Delivered:
		i := t.mark(s, e, view.Working)
		r := &s.readings[i]
		r.caller = entry(t.members, e.Member)
		r.life = r.caller.life
		t.delivered(s.fate(e.Group), r, e)
	case event.Handled:
		if e.Result == "success" {
			t.mark(s, e, view.Done)
			t.succeeded(s, e)
		} else {
			t.mark(s, e, view.Retrying)
		}
	case event.SendingBack:
		i := t.mark(s, e, view.Retrying)
		s.fate(e.Group).sentBack = i + 1
	case event.Suspended, event.SendBackFailed:
		t.setRetrying(s.fate(e.Group), true)
	case event.Dropped:
		t.mark(s, e, view.Dropped)
		entry(t.groups, e.Group).Dropped++
	default:
	}
}

func (t *Tracker) stored(s *story, e *event.Event) {
	if s.copies++; e.OriginTopic != "" {
		s.parked = placeOf(e)
	}
	if e.Group == "" {
		return
	}
	f := s.fate(e.Group)
	if f.sentBack > 0 {
		s.readings[f.sentBack-1].superseded = true
	}
	switch e.Reason {
	case "dead-letter":
		entry(t.groups, e.Group).Dead++
		t.setRetrying(f, false)
		if len(f.successes) == 0 {
			f.state = view.Dead
		}
	case "retry-wait":
		t.setRetrying(f, true)
	case "resend":
		f.state = view.Retrying
	}
}

// urgency orders states, so that a record that several readers share shows the one that most needs looking at.
var urgency = []view.State{view.Filtered, view.Done, view.Dropped, view.Dead, view.Retrying, view.Waiting, view.Working}

// State tells what has become of a stored copy, over its readers, and whether a later copy carries on for all of them.
func (t *Tracker) State(ordinal int, at Place, readers []view.Cursor) (state view.State, superseded bool) {
	s := t.find(ordinal)
	if s == nil && len(readers) > 0 && !slices.ContainsFunc(readers, func(r view.Cursor) bool { return at.Offset >= r.Offset }) {
		return view.Done, false // it was consumed before the journal was restored
	}
	if s == nil || len(readers) == 0 {
		return view.Waiting, false
	}
	state = urgency[0]
	for _, reader := range readers {
		next, later := s.stateFor(at, reader)
		if rank := slices.Index(urgency, next) - slices.Index(urgency, state); rank > 0 {
			state, superseded = next, later
		} else if rank == 0 {
			superseded = superseded && later
		}
	}
	return state, superseded
}

func (s *story) stateFor(at Place, reader view.Cursor) (state view.State, superseded bool) {
	i := s.findReading(at, reader.Group, reader.Member)
	if i < 0 {
		if at.Offset < max(reader.Offset, reader.Local) { // the reader began after it
			return view.Filtered, false
		}
		return view.Waiting, false
	}
	switch r := s.readings[i]; {
	case r.state == view.Working && r.life != r.caller.life:
		return view.Waiting, false
	case r.superseded && r.state == view.Retrying:
		// The first copy shows how the story ended; the retries on the way stay retries.
		if end := s.fate(r.group).state; at.Topic == s.topic && (end == view.Dead || end == view.Done) {
			return end, true
		}
		return view.Retrying, true
	default:
		return r.state, false
	}
}

// Truth tells what a group really did with a message, and in how many listener calls.
func (t *Tracker) Truth(ordinal int, group string) (view.State, int) {
	if s := t.find(ordinal); s != nil {
		f := s.fate(group)
		return f.state, f.deliveries
	}
	return view.Waiting, 0
}
