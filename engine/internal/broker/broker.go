// Package broker is a RocketMQ broker: a master, perhaps a slave, and what each does with requests.
package broker

import (
	"iter"
	"maps"
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/internal/store"
	"github.com/mqlab/mqlab/engine/scenario"
)

const listenPort = 10911

// Broker is the nodes that share a broker name. They share settings and topics too, and those survive any failure.
type Broker struct {
	Name  string
	nodes []*Node

	env        *sim.Env
	net        *network.Network
	host       uint32
	port       uint16
	settings   scenario.BrokerSettings
	topics     map[string]scenario.TopicSettings
	topicNames []string // in order of creation
	shown      []string // those of topicNames that are not hidden
	// registered is the result of published, until a topic or a setting changes.
	registered map[string]scenario.TopicSettings
	stranded   stranded

	// Only a broker of real clients has these.
	wall   *sim.Clock
	keeper Host
}

// Node is one machine: a disk, and the process that runs on it, if any.
type Node struct {
	Name   string
	role   protocol.Role
	broker *Broker
	store  *store.Store
	saved  progress
	server *server
}

// progress is what a broker keeps beside its log, and writes to disk only now and then (LOSS-4).
type progress struct {
	offsets map[offsetKey]int64
	// lanes holds the next offset to deliver of each delay level, and at halfLane, of the half messages to check.
	lanes map[int]int64
	// timersDone holds the positions of delivered timer messages. The wheel is a mapped file, so copies share it.
	timersDone map[int64]bool
}

func newProgress() progress {
	return progress{offsets: map[offsetKey]int64{}, lanes: map[int]int64{}, timersDone: map[int64]bool{}}
}

func (p progress) clone() progress {
	return progress{offsets: maps.Clone(p.offsets), lanes: maps.Clone(p.lanes), timersDone: p.timersDone}
}

// New returns a broker whose nodes are not yet started. host is its IPv4 address.
func New(env *sim.Env, net *network.Network, spec scenario.Broker, host uint32) *Broker {
	b := &Broker{Name: spec.Name, env: env, net: net, host: host, port: listenPort, settings: spec.BrokerSettings, topics: map[string]scenario.TopicSettings{}}
	for _, name := range spec.Nodes() {
		b.nodes = append(b.nodes, b.newNode(name))
	}
	b.nodes[0].role = protocol.Master
	return b
}

func (b *Broker) newNode(name string) *Node {
	return &Node{Name: name, role: protocol.Slave, broker: b, store: store.New(), saved: newProgress()}
}

// Nodes lists the replicas, whatever their roles. Do not change the list.
func (b *Broker) Nodes() []*Node { return b.nodes }

// Master is the node that has that role now, whether it is up or not.
func (b *Broker) Master() *Node { return b.withRole(protocol.Master) }

// Slave is the node that has that role now, or nil.
func (b *Broker) Slave() *Node { return b.withRole(protocol.Slave) }

func (b *Broker) withRole(role protocol.Role) *Node {
	for _, node := range b.nodes {
		if node.role == role {
			return node
		}
	}
	return nil
}

// Configure replaces the settings of the running broker.
func (b *Broker) Configure(settings scenario.BrokerSettings) {
	b.settings, b.registered = settings, nil
	b.eachServer(func(s *server) {
		s.register()
		s.flush.running.Cancel() // so that a disk that has become quick is quick at once
		s.replica.next.Cancel()
		s.retention.Cancel()
		s.halves.pass.Cancel()
		s.afterAppend()
	})
}

// SetTopic creates or changes a topic, and tells the name server at once (ROUTE-1).
func (b *Broker) SetTopic(name string, settings scenario.TopicSettings) {
	if _, exists := b.topics[name]; !exists {
		b.topicNames, b.shown = append(b.topicNames, name), append(b.shown, name)
	}
	b.topics[name], b.registered = settings, nil
	b.note(Change{Kind: TopicSet, Topic: name, Settings: settings})
	if b.wall == nil {
		b.eachServer((*server).register)
		return
	}
	// Real clients may have thousands of topics, so as in RocketMQ only the one that changed is sent.
	b.eachServer(func(s *server) {
		changed := map[string]scenario.TopicSettings{name: b.permitted(settings)}
		s.port.Oneway(protocol.NameServer, protocol.RegisterBroker{Broker: b.Name, Role: s.node.role, Master: b.Master().Name, Topics: changed, Increment: true}, nil)
	})
}

// DeleteTopic deletes a topic with its queues and offsets.
func (b *Broker) DeleteTopic(name string) {
	delete(b.topics, name)
	b.registered = nil
	b.HideTopics(func(topic string) bool { return topic == name })
	b.note(Change{Kind: Shrunk})
	b.topicNames = slices.DeleteFunc(b.topicNames, func(topic string) bool { return topic == name })
	b.forgetOffsets(func(key offsetKey) bool { return key.topic == name })
	for _, node := range b.Nodes() {
		node.store.DeleteTopic(name)
	}
	b.eachServer((*server).register)
}

// DeleteGroup deletes a group's offsets, retry topic and DLQ, as mqadmin does.
func (b *Broker) DeleteGroup(name string) {
	b.forgetOffsets(func(key offsetKey) bool { return key.group == name })
	b.DeleteTopic(message.RetryPrefix + name)
	b.DeleteTopic(message.DLQPrefix + name)
}

// Topic returns a topic's settings, if the broker has it.
func (b *Broker) Topic(name string) (scenario.TopicSettings, bool) {
	settings, has := b.topics[name]
	return settings, has
}

// ReadableQueues yields the queues that consumers may share out, but for those of hidden topics.
func (b *Broker) ReadableQueues() iter.Seq[protocol.QueueID] {
	return func(yield func(protocol.QueueID) bool) {
		for _, name := range b.shown {
			for id := range b.topics[name].ReadQueueNums {
				if !yield(protocol.QueueID{Broker: b.Name, Topic: name, Queue: id}) {
					return
				}
			}
		}
	}
}

// ensureTopic creates one of the one-queue topics that a broker makes on first use.
func (b *Broker) ensureTopic(name string) {
	if _, exists := b.topics[name]; !exists {
		b.SetTopic(name, scenario.TopicSettings{ReadQueueNums: 1, WriteQueueNums: 1, Perm: 6})
	}
}

// published is the topic table as the name server gets it.
func (b *Broker) published() map[string]scenario.TopicSettings {
	if b.registered != nil {
		return b.registered
	}
	topics := maps.Clone(b.topics)
	if b.settings.AutoCreateTopicEnable {
		topics[message.DefaultTopic] = scenario.TopicSettings{ReadQueueNums: 8, WriteQueueNums: 8, Perm: 7}
	}
	for name, topic := range topics {
		topics[name] = b.permitted(topic)
	}
	b.registered = topics
	return topics
}

func (b *Broker) permitted(topic scenario.TopicSettings) scenario.TopicSettings {
	topic.Perm &= b.settings.BrokerPermission | protocol.PermInherit
	return topic
}

func (b *Broker) eachServer(do func(*server)) {
	for _, node := range b.Nodes() {
		if node.server != nil {
			do(node.server)
		}
	}
}

// Up says whether the node's process runs.
func (n *Node) Up() bool { return n.server != nil }

// Start runs the process on whatever the disk holds.
func (n *Node) Start() {
	n.broker.env.Follow(event.Event{Kind: event.Started, Node: n.Name})
	n.server = newServer(n)
	n.server.start()
}
