package live

import (
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

type (
	// Change is a change to what the broker keeps.
	Change = broker.Change
	// ChangeKind says which of its fields count.
	ChangeKind = broker.ChangeKind
)

// The kinds of change that a journal treats apart.
const (
	Appended = broker.Appended
	Shrunk   = broker.Shrunk
)

// Journal is the host's record of what must survive it.
type Journal interface {
	Change(Change)
	Group(name string, config GroupConfig)
	// Subscribers replaces all those of a group. The list is good only during the call.
	Subscribers(group string, list []Subscriber)
}

// SetJournal has a journal told of every later change.
func (g *Gateway) SetJournal(journal Journal) { g.journal = journal }

func (g *Gateway) changed(c Change) {
	if c.Kind == Appended {
		g.useTopic(c.Record.Topic)
	}
	g.newTopics = g.newTopics || c.Kind == broker.TopicSet
	if g.journal != nil {
		g.journal.Change(c)
	}
}

// Snapshot tells a journal all that there is to keep.
func (g *Gateway) Snapshot(to Journal) {
	g.world.Broker.Snapshot(to.Change)
	for _, name := range g.Groups() {
		if config, set := g.configs[name]; set {
			to.Group(name, config)
		}
		if list, known := g.subscribers[name]; known {
			to.Subscribers(name, list)
		}
	}
}

// LogEnd is the position after the last record.
func (g *Gateway) LogEnd() int64 { return g.world.Broker.LogEnd() }

// Saved is a journal read back.
type Saved struct {
	Changes     []Change
	Groups      map[string]GroupConfig
	Subscribers map[string][]Subscriber
	// Now and Wall are message time and wall time at its last write.
	Now, Wall int64
}

// Restore brings a new world to where a journal ends. Delays have gone on running while no host did.
// Ordinals and times change, so the journal must then be written anew from a Snapshot.
func (g *Gateway) Restore(saved Saved) {
	if len(saved.Changes) == 0 && len(saved.Groups) == 0 && len(saved.Subscribers) == 0 {
		return
	}
	env, b := g.world.Env, g.world.Broker
	// Simulated members have been told that their queues are empty, so they must start again.
	var running []consumer.Simulated
	for _, name := range slices.Sorted(maps.Keys(g.world.Members)) {
		if m, simulated := g.world.Members[name].(consumer.Simulated); simulated && m.Up() {
			running = append(running, m)
			m.Stop(sim.Kill, func() {})
		}
	}
	shift, ordinals := env.Now()-saved.Now-max(0, g.Wall()-saved.Wall), map[int]int{0: 0}
	for _, c := range saved.Changes {
		switch c.Kind {
		case broker.Appended:
			r := c.Record
			if _, seen := ordinals[r.Ordinal]; !seen {
				ordinals[r.Ordinal] = env.NextOrdinal()
			}
			r.Ordinal, r.BornAt, r.StoredAt = ordinals[r.Ordinal], r.BornAt+shift, r.StoredAt+shift
			if r.Topic == message.ScheduleTopic || r.Topic == message.TimerTopic {
				r.TagsCode += shift
			}
		case broker.TopicSet:
			g.declareTopic(c.Topic, c.Settings)
			if _, group := broker.KindOf(c.Topic); group != "" {
				g.ensureGroup(group)
			}
		case broker.OffsetSet:
			g.ensureGroup(c.Group)
		default:
		}
	}
	b.Restore(saved.Changes)
	b.EmitRestored()
	subscribers := subscribersByOffsets(saved.Changes)
	maps.Copy(subscribers, saved.Subscribers)
	for _, name := range slices.Sorted(maps.Keys(subscribers)) {
		g.restoreSubscribers(name, subscribers[name])
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Groups)) {
		g.SetGroup(name, saved.Groups[name])
	}
	for _, m := range running {
		m.Start()
	}
	g.Settle()
	g.evictIfDue()
}
