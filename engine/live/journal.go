package live

import (
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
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
}

// SetJournal has a journal told of every later change.
func (g *Gateway) SetJournal(journal Journal) { g.journal = journal }

func (g *Gateway) changed(c Change) {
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
	}
}

// Saved is a journal read back.
type Saved struct {
	Changes []Change
	Groups  map[string]GroupConfig
	// Now and Wall are message time and wall time at its last write.
	Now, Wall int64
}

// Restore brings a new world to where a journal ends. Delays have gone on running while no host did.
// Ordinals and times change, so the journal must then be written anew from a Snapshot.
func (g *Gateway) Restore(saved Saved) {
	if len(saved.Changes) == 0 && len(saved.Groups) == 0 {
		return
	}
	env, b := g.world.Env, g.world.Broker
	// Simulated members have been told that their queues are empty, so they must start again.
	var running []string
	for _, name := range slices.Sorted(maps.Keys(g.world.Members)) {
		if m := g.world.Members[name]; m.Up() {
			running = append(running, name)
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
			g.restoreReader(c.Group, c.Topic)
		default:
		}
	}
	b.Restore(saved.Changes)
	readTo := map[queueKey]int64{}
	b.Retell(func(topic string, queue int) int64 {
		if _, known := readTo[queueKey{topic, queue}]; !known {
			readTo[queueKey{topic, queue}] = g.world.ReadTo(g.QueueID(topic, queue))
		}
		return readTo[queueKey{topic, queue}]
	})
	for _, name := range slices.Sorted(maps.Keys(saved.Groups)) {
		g.SetGroup(name, saved.Groups[name])
	}
	for _, name := range running {
		g.world.Members[name].Start()
	}
	g.Settle()
	g.makeRoom(forSend)
}

// restoreReader keeps what a group has not read from being dropped before the group is back.
func (g *Gateway) restoreReader(name, topic string) {
	g.ensureGroup(name)
	group := g.group(name)
	if group != nil && len(group.Members) == 0 && topic != message.RetryPrefix+name &&
		!slices.ContainsFunc(group.Subscribe, func(s scenario.Subscription) bool { return s.Topic == topic }) {
		group.Subscribe = append(group.Subscribe, scenario.Subscription{Topic: topic, Expression: "*"})
	}
}
