package live

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// member is a real consumer, as far as its requests show it. It implements consumer.Member.
type member struct {
	*client
	// clientID and settings are what describe has made of its requests. They outlast its connection.
	clientID string
	settings scenario.ConsumerSettings

	said     Consumer // in its last heartbeat
	orderly  bool     // it has asked for a lease
	filters  map[string]*protocol.Subscription
	unusable map[string]Reply // why a subscription of its heartbeat was left out
	missing  []string         // topics that it wants and that do not exist yet

	predatesBroker bool // it was running before a reset or a restart
	standings      map[protocol.QueueID]standing

	queues map[protocol.QueueID]*holding
	polls  []*poll
}

// holding is a queue that the member has pulled.
type holding struct {
	protocol.QueueID
	// assignment counts the spells in which the member has held the queue, and released says that the latest has ended.
	// The pulls of a spell stop making events when it ends.
	assignment int64
	released   bool
	next       int64
	inHand     []delivery // in offset order
}

func (m *member) Up() bool { return m.conn != nil }

func (m *member) Identity() consumer.Identity {
	return consumer.Identity{Name: m.name, Group: m.group, ClientID: m.clientID}
}

func (m *member) Broadcasts() bool { return m.settings.MessageModel == "BROADCASTING" }

func (m *member) Subscriptions() scenario.Subscriptions { return m.settings.Subscribe }

// SavedOffset can only be inferred from the member's pulls, since its file is on its own machine.
func (m *member) SavedOffset(id protocol.QueueID) int64 {
	offset, _ := m.Offset(id)
	return offset
}

func (m *member) View() view.Member {
	v := view.Member{Name: m.name, ClientID: m.clientID, Status: "stopped", Real: true, Settings: m.settings}
	if m.Up() {
		v.Status = "up"
	}
	for _, key := range slices.SortedFunc(maps.Keys(m.queues), consumer.CompareQueues) {
		if h := m.queues[key]; !h.released {
			v.Queues, v.Queued = append(v.Queues, view.HeldQueue{QueueID: h.QueueID, Cached: h.unfinished()}), v.Queued+h.unfinished()
		}
	}
	return v
}

func (m *member) Offset(id protocol.QueueID) (int64, bool) {
	h := m.queues[id]
	if h == nil {
		return 0, false
	}
	for _, d := range h.inHand {
		if !d.failed {
			return d.Offset, !h.released
		}
	}
	return h.next, !h.released
}

// subscribe takes the subscriptions of a heartbeat.
func (m *member) subscribe(subscriptions []protocol.Subscription) {
	before := maps.Clone(m.filters)
	if !m.said.Pulls { // a pull consumer may read topics that it does not announce
		clear(m.filters)
	}
	m.missing = nil
	for _, s := range subscriptions {
		m.conn.useTopic(s.Topic)
		if m.filters[s.Topic] = &s; !m.conn.hasTopic(s.Topic) && !message.IsRetry(s.Topic) {
			m.missing = append(m.missing, s.Topic)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(m.queues), consumer.CompareQueues) {
		if before[key.Topic] != nil && m.filters[key.Topic] == nil {
			m.release(m.queues[key], event.ReasonRebalance)
		}
	}
	m.describe()
}

// describe shows what is known of the member's settings. They are its group's too, unless that has simulated members.
func (m *member) describe() {
	settings := scenario.DefaultConsumer()
	if m.said.Broadcast {
		settings.MessageModel = "BROADCASTING"
	}
	if m.orderly {
		settings.Listener = "orderly"
	}
	if where := m.said.ConsumeFromWhere; where == "CONSUME_FROM_FIRST_OFFSET" || where == "CONSUME_FROM_TIMESTAMP" {
		settings.ConsumeFromWhere = where
	}
	for _, topic := range slices.Sorted(maps.Keys(m.filters)) {
		if f := m.filters[topic]; topic != message.RetryPrefix+m.group {
			settings.Subscribe = append(settings.Subscribe, scenario.Subscription{Topic: topic, Expression: f.Expression, SQL: f.SQL != nil})
		}
	}
	clientID := cmp.Or(m.conn.ClientID, m.name)
	m.clientID, m.settings = clientID, settings
	g := m.conn.group(m.group)
	g.Members[slices.IndexFunc(g.Members, func(spec scenario.Member) bool { return spec.Name == m.name })].ClientID = clientID
	if !m.conn.hasSimulated(m.group) {
		g.ConsumerSettings = settings
	}
	m.noteSubscriber()
}

// hold takes a pull as the sign that the queue is this member's and, in a clustering group, no longer another's.
func (m *member) hold(key protocol.QueueID, offset int64) *holding {
	h := m.queues[key]
	if h == nil {
		h = &holding{QueueID: key, released: true}
		m.queues[key] = h
	}
	if h.released {
		for _, other := range m.rivals() {
			if theirs := other.queues[key]; theirs != nil {
				other.release(theirs, event.ReasonRebalance)
			}
		}
		h.assignment++
		h.released = false
		m.tell(event.Event{Kind: event.Assigned, Broker: h.Broker, Topic: h.Topic, Queue: h.Queue, Offset: offset, Reason: event.ReasonPull, Inferred: true})
	}
	h.next = offset
	h.inHand = h.inHand[:h.search(offset)] // what it pulls again, it no longer has
	return h
}

// rivals are the other real members that share the group's offsets.
func (m *member) rivals() (rivals []*member) {
	if m.said.Broadcast {
		return nil
	}
	for _, spec := range m.conn.group(m.group).Members {
		if other, isReal := m.conn.world.Members[spec.Name].(*member); isReal && other != m && other.Up() && !other.said.Broadcast {
			rivals = append(rivals, other)
		}
	}
	return rivals
}

// release keeps what was in hand, since the member reports its offset after it has let the queue go.
func (m *member) release(h *holding, reason string) {
	if !h.released {
		h.released = true
		m.tell(event.Event{Kind: event.Released, Broker: h.Broker, Topic: h.Topic, Queue: h.Queue, Reason: reason, Inferred: true})
	}
}

// letGo is the member leaving.
func (m *member) letGo() {
	m.conn.pulls, m.polls = m.conn.pulls-len(m.polls), nil
	for _, h := range m.queues {
		h.released, h.inHand = true, nil
	}
}

// rebalanceAfter asks the member to rebalance after each delay, in wall ms.
func (m *member) rebalanceAfter(delays ...int64) {
	for _, delay := range delays {
		m.conn.wall.After(delay, func() {
			if m.Up() {
				m.conn.Remote.ConsumersChanged(m.group)
			}
		})
	}
}

func (m *member) tell(e event.Event) {
	e.Group, e.Member = m.group, m.name
	m.conn.world.Env.Follow(e)
}
