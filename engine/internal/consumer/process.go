package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/app"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/producer"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/route"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

const heartbeatInterval = 30 * sim.Second // REBAL-11

// process is one life of a member.
type process struct {
	*sim.Process
	member   *Push
	settings *scenario.ConsumerSettings
	port     *network.Port
	routes   *route.Table
	inner    *producer.Sender
	pool     *sim.Pool
	worker   *app.Worker

	subscriptions []*subscription
	queues        []*processQueue
	queuesByID    map[protocol.QueueID]*processQueue
	assignments   int64 // how many times it has taken a queue
	calls         []*call
	balancer
	// cutOff holds the nodes whose connection has failed since the last heartbeat to them.
	cutOff map[string]bool
	// report sends offsets, from firstReport on; sweep looks for calls that have taken too long.
	report, sweep *sim.Timer
	firstReport   int64

	drainEnds *sim.Timer
	// drained ends a process that is draining, and then calls afterDrain.
	drained, afterDrain func()
}

// subscription is a topic that the member wants, and what its share was last worked out from.
type subscription struct {
	protocol.Subscription
	route     protocol.Route
	asked     string // the node that gave clientIDs
	clientIDs []string
}

func newProcess(m *Push) *process {
	p := &process{Process: m.env.NewProcess(), member: m, settings: &m.settings, pool: m.env.NewPool(0), cutOff: map[string]bool{}}
	p.pool.Released = p.released
	p.queuesByID = map[protocol.QueueID]*processQueue{}
	p.port = m.net.Attach(m.Name, p)
	p.routes = route.NewTable(p.Process, p.port, true)
	p.inner = producer.NewInnerSender(p.Process, p.port, p.routes)
	p.worker = m.app.NewWorker(p.Process, m.Group, m.Name, m.chance)
	p.rebalancing = true // notifications wait until it has started
	if !p.Warming {
		p.firstReport = p.Now() + firstReportAfter
		if !p.V4 { // the gap between rebalances counts from the client's creation (REBAL-3)
			p.notBefore = p.Now() + rebalanceGap
		}
	}
	p.configure()
	return p
}

// configure takes in the member's settings as they are now.
func (p *process) configure() {
	p.worker.Configure(p.settings.Handler, p.settings.Cores)
	p.pool.Resize(p.settings.ConsumeThreadMin) // CONS-1: it never grows past the minimum
	p.sweep.Cancel()
	p.scheduleSweep()
	if first := p.subscriptions == nil; p.subscribe() && !first {
		p.heartbeat(func() {})
	}
	for _, q := range p.queues {
		p.resumePull(q)
	}
}

// subscribe gives each new or changed expression a new version (SUB-1).
func (p *process) subscribe() (changed bool) {
	wanted := slices.Clip(p.settings.Subscribe)
	if retry := message.RetryPrefix + p.member.Group; !p.member.Broadcasts() && !p.member.subscribes(retry) {
		wanted = append(wanted, scenario.Subscription{Topic: retry, Expression: "*"}) // RETRY-6
	}
	next := make([]*subscription, len(wanted))
	for i, want := range wanted {
		if next[i] = p.subscription(want.Topic); next[i] == nil {
			next[i] = &subscription{}
		}
		if sub := next[i]; sub.Version == 0 || sub.Expression != want.Expression || (sub.SQL != nil) != want.SQL {
			sub.Subscription, changed = parse(want, p.Stamp()), true
			p.routes.Of(want.Topic)
		}
	}
	changed = changed || len(next) != len(p.subscriptions)
	p.subscriptions = next
	return changed
}

// parse takes an expression that the scenario has checked.
func parse(want scenario.Subscription, version int64) protocol.Subscription {
	sub := protocol.Subscription{Topic: want.Topic, Expression: want.Expression, Version: version}
	if want.SQL {
		sub.SQL, _ = filter.ParseSQL(want.Expression, filter.V5)
	} else {
		sub.Tags, _ = filter.ParseTags(want.Expression)
	}
	return sub
}

func (p *process) subscription(topic string) *subscription {
	for _, sub := range p.subscriptions {
		if sub.Topic == topic {
			return sub
		}
	}
	return nil
}

// start asks for routes before its first heartbeat, which is what creates the retry topic (RETRY-11).
func (p *process) start() {
	p.Every(heartbeatInterval, func() { p.heartbeat(func() {}) })
	if p.leases() {
		p.Every(renewInterval, p.renewLeases)
	}
	p.routes.Refresh(func() {
		sim.InTurn(p.subscriptions, p.checkFilter, func() {
			p.heartbeat(func() {
				if !p.Warming {
					p.firstRebalance()
				}
			})
		})
	})
}

// checkFilter ends the process if a broker of the topic cannot filter by its SQL92 (SQL-1).
func (p *process) checkFilter(sub *subscription, next func()) {
	node := p.anyNode(sub.Topic)
	if sub.SQL == nil || node == "" {
		next()
		return
	}
	p.port.Call(node, protocol.CheckClientConfig{}, route.RequestTimeout, func(reply protocol.Reply) {
		if reply.Code != protocol.SystemError {
			next()
			return
		}
		p.emit(event.Event{Kind: event.StartFailed, Broker: node, Topic: sub.Topic, Code: reply.Code, Reason: event.ReasonSQLDisabled})
		p.member.status = "failed"
		p.end(sim.Kill)
	})
}

// anyNode picks one of a topic's brokers at random (REBAL-1).
func (p *process) anyNode(topic string) string {
	brokers := p.routes.Of(topic).Route
	if len(brokers) == 0 {
		return ""
	}
	return p.routes.Node(protocol.QueueID{Broker: brokers[p.member.chance.IntN(len(brokers))].Broker, Topic: topic}, false)
}

func (p *process) heartbeat(done func()) {
	beat := protocol.Heartbeat{ClientID: p.member.ClientID, ConsumerGroup: p.member.Group, Broadcast: p.member.Broadcasts()}
	for _, sub := range p.subscriptions {
		beat.Subscriptions = append(beat.Subscriptions, sub.Subscription)
	}
	sim.Together(p.routes.Nodes(true), func(node string, done func()) {
		p.port.Call(node, beat, route.RequestTimeout, func(protocol.Reply) { done() })
	}, done)
}

// end shuts down or just dies. Shutting down reports offsets, frees leases and unregisters (REBAL-9).
func (p *process) end(how sim.Ending) {
	if how.Clean() {
		for _, q := range slices.Concat(p.queues, p.releasing) {
			p.reportOffset(q)
			p.unlock(q)
		}
		for _, node := range p.routes.Nodes(true) {
			p.port.Oneway(node, protocol.Unregister{Group: p.member.Group}, nil)
		}
	}
	p.End()
	p.worker.Close()
	p.port.Close(how.Silent())
	p.member.process = nil
}

// Serve implements network.Handler.
func (p *process) Serve(_ protocol.Peer, request protocol.Request, _ func(protocol.Reply)) {
	if _, ok := request.(protocol.ConsumersChanged); ok {
		p.rebalanceSoon()
	}
}

// Closed implements network.Handler. A broker that comes back may have forgotten offsets, so they are reported again (LOSS-4).
func (p *process) Closed(peer protocol.Peer) {
	for _, q := range p.queues {
		if p.routes.Master(q.Broker) == peer.Name() && !p.member.Broadcasts() {
			p.scheduleReport(q)
		}
	}
}

// emit records an event of this member, and makes it the cause of what comes next.
func (p *process) emit(e event.Event) event.ID {
	e.Group, e.Member = p.member.Group, p.member.Name
	return p.Follow(e)
}
