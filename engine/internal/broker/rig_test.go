package broker

import (
	"fmt"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/nameserver"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// The tests of this package speak the protocol to one broker, with no model of a client in between.
// Their expected values are those of the rules in docs/rules, after which they are named.

const (
	second = sim.Second
	minute = sim.Minute
	hour   = sim.Hour
)

// orders is the one queue of the one topic that a rig begins with.
var orders = protocol.QueueID{Broker: "a", Topic: "orders"}

// setup is how a rig's broker differs from one as RocketMQ 5.3 ships it.
type setup struct {
	v4, slave bool
	change    func(*scenario.BrokerSettings)
}

// rig is a broker named "a", a name server and one client. A packet takes 1 ms.
type rig struct {
	*Broker
	*client
	t      *testing.T
	net    *network.Network
	names  *nameserver.Server
	events []event.Event
}

func (s setup) start(t *testing.T) *rig {
	r := &rig{t: t}
	env := sim.NewEnv(1, func(e event.Event) event.ID {
		r.events = append(r.events, e)
		return event.ID(len(r.events))
	})
	env.V4 = s.v4
	var profile scenario.Profile
	if s.v4 {
		profile = scenario.RocketMQ49
	}
	spec := scenario.Broker{Name: "a", Slave: s.slave, BrokerSettings: scenario.DefaultBroker(profile)}
	if s.change != nil {
		s.change(&spec.BrokerSettings)
	}
	r.net = network.New(env)
	r.names = nameserver.New(env, r.net)
	r.Broker = New(env, r.net, spec, 1)
	r.SetTopic(orders.Topic, scenario.TopicSettings{ReadQueueNums: 1, WriteQueueNums: 1, Perm: 6})
	for _, node := range r.nodes {
		node.Start()
	}
	r.client = r.connect("c1")
	r.wait(10)
	return r
}

func (r *rig) until(t int64) {
	for r.env.RunNext(t) {
	}
	r.env.MoveTo(t)
}

func (r *rig) wait(ms int64) { r.until(r.env.Now() + ms) }

// want compares values as they print, separated by spaces.
func (r *rig) want(what, wanted string, got ...any) {
	r.t.Helper()
	if text := fmt.Sprintln(got...); text != wanted+"\n" {
		r.t.Errorf("%s: got %swant %s", what, text, wanted)
	}
}

// records lists what consumers could read in queue 0 of a topic.
func (r *rig) records(topic string) []*message.Record {
	queue := r.Queue(topic, 0)
	return queue.Between(0, queue.Max())
}

func (r *rig) count(topic string) int { return len(r.records(topic)) }

func (r *rig) lastStored() *message.Record {
	log := r.Master().store.Records()
	return log[len(log)-1]
}

// restart ends the master in some way, and starts it again.
func (r *rig) restart(how sim.Ending) {
	r.Master().Stop(how)
	r.wait(10)
	r.Master().Start()
	r.wait(10)
}

// client is a connection that makes requests, and keeps those that the broker makes of it.
type client struct {
	rig      *rig
	port     *network.Port
	received []protocol.Request
}

func (r *rig) connect(name string) *client {
	c := &client{rig: r}
	c.port = r.net.Attach(name, c)
	return c
}

func (c *client) Serve(_ protocol.Peer, request protocol.Request, _ func(protocol.Reply)) {
	c.received = append(c.received, request)
}

func (c *client) Closed(protocol.Peer) {}

// askNode runs the clock until the reply has come.
func (c *client) askNode(node *Node, request protocol.Request) protocol.Reply {
	var reply *protocol.Reply
	c.port.Call(node.Name, request, minute, func(got protocol.Reply) { reply = &got })
	for reply == nil {
		c.rig.env.RunNext(c.rig.env.Now() + hour)
	}
	return *reply
}

func (c *client) ask(request protocol.Request) protocol.Reply {
	return c.askNode(c.rig.Master(), request)
}

func (c *client) oneway(request protocol.Request) {
	c.port.Oneway(c.rig.Master().Name, request, nil)
	c.rig.wait(2)
}

// newSend makes a request for one message. Its properties are given as name, value, name, value.
func (c *client) newSend(topic string, properties ...string) *protocol.Send {
	env := c.rig.env
	m := message.Message{Ordinal: env.NextOrdinal(), Topic: topic, Body: []byte("body"), BornAt: env.Now()}
	m.Properties = m.Properties.With(message.UniqKey, fmt.Sprintf("ID%04d", m.Ordinal))
	for i := 0; i < len(properties); i += 2 {
		m.Properties = m.Properties.With(properties[i], properties[i+1])
	}
	return &protocol.Send{ProducerGroup: "shop", Messages: []message.Message{m}, MaxReconsumeTimes: 16}
}

func (c *client) send(properties ...string) protocol.Reply {
	return c.ask(c.newSend(orders.Topic, properties...))
}

func (c *client) sendMany(count int, properties ...string) {
	for range count {
		c.send(properties...)
	}
}

// heartbeat is that of a member of the group "billing", which subscribes to some tags of orders.
func (c *client) heartbeat(tags string, version int64) protocol.Heartbeat {
	parsed, err := filter.ParseTags(tags)
	if err != nil {
		c.rig.t.Fatal(err)
	}
	subscription := protocol.Subscription{Topic: orders.Topic, Expression: tags, Tags: parsed, Version: version}
	return protocol.Heartbeat{ClientID: c.port.Name(), ConsumerGroup: "billing", Subscriptions: []protocol.Subscription{subscription}}
}

func (c *client) join(tags string) { c.ask(c.heartbeat(tags, 1)) }

func pullFrom(offset int64) *protocol.Pull {
	return &protocol.Pull{Group: "billing", QueueID: orders, Offset: offset, MaxMessages: 1024}
}

// pull returns the code, the number of records and the next offset.
func (c *client) pull(offset int64) string {
	reply := c.ask(pullFrom(offset))
	result, answered := reply.Body.(*protocol.PullResult)
	if !answered {
		return fmt.Sprint("code ", reply.Code)
	}
	return fmt.Sprintf("code %d, %d records, next %d", reply.Code, len(result.Records), result.Next)
}

func (c *client) commit(offset int64) {
	c.oneway(protocol.UpdateOffset{Group: "billing", QueueID: orders, Offset: offset})
}

func (r *rig) committed() int64 {
	offset, _ := r.Offset("billing", orders)
	return offset
}
