// Package insight derives what a learner wants to know from events alone, one event at a time:
// tallies, the state of each copy of a message, and journeys. It is not for outside use.
package insight

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// Tracker follows one run.
type Tracker struct {
	// Forgotten is told the ordinal of each message whose story is dropped.
	Forgotten func(ordinal int)
	// Evicted is told the ordinal of each message whose last copy is evicted. Its story may go on for a while.
	Evicted func(ordinal int)

	broadcasts func(member string) bool
	bytes      int64
	textIn     [windowPages]int64

	window
	history

	stories shelf
	byKey   map[string]*keyed
	// plain and troubled are apart, so that traffic cannot push a failure's journey out.
	plain, troubled journals

	shards    registry[shard, struct{}]
	groups    registry[string, groupStats]
	members   registry[string, memberStats]
	producers registry[string, producerStats]
	topics    registry[string, TopicTally]
	effects   map[string]int64 // by key
}

// TopicTally counts a topic's records, over all brokers.
type TopicTally struct{ Stored, Lost int64 }

type memberStats struct {
	view.MemberTally
	life int32 // how often it has stopped
}

type producerStats struct {
	view.ProducerTally
	last event.Event
}

// New returns a tracker that has seen nothing. broadcasts tells whether a member reads for itself alone.
func New(broadcasts func(member string) bool) *Tracker {
	t := &Tracker{
		history: newHistory(), broadcasts: broadcasts, byKey: map[string]*keyed{}, effects: map[string]int64{},
		shards: newRegistry[shard, struct{}](), groups: newRegistry[string, groupStats](), members: newRegistry[string, memberStats](),
		producers: newRegistry[string, producerStats](), topics: newRegistry[string, TopicTally](),
	}
	return t
}

// Record numbers an event and takes it in. It returns the copy that it keeps, which a later event will replace.
func (t *Tracker) Record(happened event.Event) *event.Event {
	e := t.keep(happened)
	switch e.Kind {
	case event.Stopped:
		t.members.of(e.Node).life++
	case event.Stored:
		t.topics.of(e.Topic).Stored++
	case event.Lost:
		if e.Result == event.ResultGone {
			t.topics.of(e.Topic).Lost++
		}
	case event.Sent:
		t.producers.of(e.Producer).count(e)
	case event.Effect:
		t.countEffect(e)
	default:
	}
	t.note(e)
	t.weighInWindow(e)
	if e.Message > 0 {
		s := t.story(e)
		t.follow(s, e)
		t.followCustody(s, e)
		t.remember(s, e)
		t.reweigh(s)
	}
	return e
}

func (p *producerStats) count(e *event.Event) {
	p.last = *e
	p.Sent++
	switch e.Status {
	case event.StatusSendOK:
		p.OK++
	case event.StatusError:
		p.Failed++
	}
}

func (t *Tracker) countEffect(e *event.Event) {
	if e.Result != event.ResultApplied {
		return
	}
	g := t.groups.of(e.Group)
	g.Effects++
	t.effects[e.Key]++
	if e.Count > 1 {
		g.RepeatedEffects++
	}
}

// Producer returns a producer's tallies, and its last sent event if it has one.
func (t *Tracker) Producer(name string) (view.ProducerTally, *event.Event) {
	p := *t.producers.of(name)
	if p.Sent == 0 {
		return p.ProducerTally, nil
	}
	return p.ProducerTally, &p.last
}

// Member returns a member's tallies.
func (t *Tracker) Member(name string) view.MemberTally { return t.members.of(name).MemberTally }

// Topic returns a topic's tallies.
func (t *Tracker) Topic(name string) TopicTally { return *t.topics.of(name) }

// Effects counts the effects applied to a key, by any group.
func (t *Tracker) Effects(key string) int64 { return t.effects[key] }
