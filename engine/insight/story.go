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
	copies       int
	parked       Place // its latest copy in a lane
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

func (t *Tracker) story(e *event.Event) *story {
	for len(t.stories) <= e.Message {
		t.stories = append(t.stories, nil)
	}
	if t.stories[e.Message] == nil {
		t.stories[e.Message] = &story{Message: view.Message{Ordinal: e.Message, Key: e.Key, Tag: e.Tag}, topic: e.Topic}
		t.index(t.stories[e.Message].Message)
	}
	s := t.stories[e.Message]
	s.msgID = e.MsgID
	return s
}

func (t *Tracker) find(ordinal int) *story {
	if ordinal < 1 || ordinal >= len(t.stories) {
		return nil
	}
	return t.stories[ordinal]
}

func (s *story) fate(group string) *fate {
	i := slices.IndexFunc(s.fates, func(f fate) bool { return f.group == group })
	if i < 0 {
		i, s.fates = len(s.fates), append(s.fates, fate{group: group, state: view.Waiting})
	}
	return &s.fates[i]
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
	at, reader := placeOf(e), t.reader(e)
	i := s.findReading(at, e.Group, reader)
	if i < 0 {
		i, s.readings = len(s.readings), append(s.readings, reading{Place: at, group: e.Group, reader: reader})
	}
	s.readings[i].state = state
	if f := s.fate(e.Group); len(f.successes) == 0 || state == view.Done {
		f.state = state
	}
	return i
}

func (t *Tracker) follow(s *story, e *event.Event) {
	switch e.Kind {
	case event.Stored:
		t.stored(s, e)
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
