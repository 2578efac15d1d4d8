// Package insight derives what a learner wants to know from events alone, one event at a time:
// tallies, the state of each copy of a message, and journeys. It is not for outside use.
package insight

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

const pageEvents = 128

// Tracker follows one run.
type Tracker struct {
	// Forgotten is told the ordinal of each message whose story is dropped.
	Forgotten func(ordinal int)

	broadcasts func(member string) bool

	window []*[pageEvents]event.Event // a ring of the latest events, in pages so that growing copies nothing
	last   event.ID
	history

	stories shelf
	byKey   map[string]*keyed
	// plain and troubled list the stories that keep their steps, so that traffic cannot push a failure's out.
	plain, troubled []*story
	spare           []step // the room of the last journey forgotten

	groups    map[string]*groupStats
	members   map[string]*memberStats
	producers map[string]*producerStats
	topics    map[string]*TopicTally
	effects   map[string]int64 // by key
}

// TopicTally counts a topic's records, over all brokers.
type TopicTally struct{ Stored, Lost int64 }

type memberStats struct {
	view.MemberTally
	life int // how often it has stopped
}

type producerStats struct {
	view.ProducerTally
	last event.Event
}

// New returns a tracker that has seen nothing. broadcasts tells whether a member reads for itself alone.
func New(broadcasts func(member string) bool) *Tracker {
	return &Tracker{
		history: newHistory(), broadcasts: broadcasts, groups: map[string]*groupStats{}, members: map[string]*memberStats{},
		producers: map[string]*producerStats{}, topics: map[string]*TopicTally{}, effects: map[string]int64{},
		byKey: map[string]*keyed{},
	}
}

// Record numbers an event and takes it in.
func (t *Tracker) Record(e *event.Event) {
	if int(t.last%limit.Events) == len(t.window)*pageEvents {
		t.window = append(t.window, new([pageEvents]event.Event))
	}
	if t.last >= limit.Events {
		t.rescue(t.slot(t.last))
	}
	e.ID = t.last + 1
	*t.slot(t.last), t.last = *e, e.ID
	switch e.Kind {
	case event.Stopped:
		entry(t.members, e.Node).life++
	case event.Stored:
		entry(t.topics, e.Topic).Stored++
	case event.Lost:
		if e.Result == "gone" {
			entry(t.topics, e.Topic).Lost++
		}
	case event.Sent:
		entry(t.producers, e.Producer).count(e)
	case event.Effect:
		t.countEffect(e)
	default:
	}
	t.note(e)
	if e.Message > 0 {
		s := t.story(e)
		t.follow(s, e)
		t.followCustody(s, e)
		t.remember(s, e)
	}
}

// Last is the id of the latest event.
func (t *Tracker) Last() event.ID { return t.last }

// slot is the place of the event that follows an id.
func (t *Tracker) slot(after event.ID) *event.Event {
	at := after % limit.Events
	return &t.window[at/pageEvents][at%pageEvents]
}

// Events lists the events after an id that are still kept.
func (t *Tracker) Events(after event.ID) []event.Event {
	from := max(after, t.last-limit.Events, 0)
	events := make([]event.Event, 0, max(0, t.last-from))
	for id := from; id < t.last; id++ {
		events = append(events, *t.slot(id))
	}
	return events
}

func (p *producerStats) count(e *event.Event) {
	p.last = *e
	p.Sent++
	switch e.Status {
	case "SEND_OK":
		p.OK++
	case "ERROR":
		p.Failed++
	}
}

func (t *Tracker) countEffect(e *event.Event) {
	if e.Result != "applied" {
		return
	}
	g := entry(t.groups, e.Group)
	g.Effects++
	t.effects[e.Key]++
	if e.Count > 1 {
		g.RepeatedEffects++
	}
}

// Producer returns a producer's tallies, and its last sent event if it has one.
func (t *Tracker) Producer(name string) (view.ProducerTally, *event.Event) {
	p := *entry(t.producers, name)
	if p.Sent == 0 {
		return p.ProducerTally, nil
	}
	return p.ProducerTally, &p.last
}

// Member returns a member's tallies.
func (t *Tracker) Member(name string) view.MemberTally { return entry(t.members, name).MemberTally }

// Topic returns a topic's tallies.
func (t *Tracker) Topic(name string) TopicTally { return *entry(t.topics, name) }

// Effects counts the effects applied to a key, by any group.
func (t *Tracker) Effects(key string) int64 { return t.effects[key] }

func entry[T any](table map[string]*T, name string) *T {
	found := table[name]
	if found == nil {
		found = new(T)
		table[name] = found
	}
	return found
}
