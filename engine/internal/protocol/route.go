package protocol

import "github.com/mqlab/mqlab/engine/scenario"

// GetRoute asks the name server where a topic is. The result is a Route.
type GetRoute struct{ Topic string }

// Role is what a replica does for its broker name at present. It cannot be told from the node's name.
type Role string

// The roles. RocketMQ writes them as a brokerId, which is 0 for the master.
const (
	Master Role = "master"
	Slave  Role = "slave"
)

// RegisterBroker tells the name server that a node is alive, which role it has, and what topics.
type RegisterBroker struct {
	Broker string
	Role   Role
	// Master is the node that the sender takes for the master: itself, or the one that it copies from.
	Master string
	Topics map[string]scenario.TopicSettings // never changed once sent
	// Increment says that Topics adds to those that the broker has registered, and does not replace them.
	Increment bool
}

// Route lists the brokers of a topic, by name.
type Route []BrokerRoute

// BrokerRoute is one broker's share of a topic, and which node has which role.
type BrokerRoute struct {
	Broker        string
	Master, Slave Replica
	scenario.TopicSettings
}

// Replica is the node that last had a role. It is Registered for as long as the name server takes it to be alive.
type Replica struct {
	Node       string
	Registered bool
}

// Writable lists the queues that a producer may choose from, broker by broker. Only a master takes sends, so a broker without
// one is left out [SEND-7].
func (r Route) Writable(topic string) []QueueID {
	var queues []QueueID
	for _, b := range r {
		for q := 0; b.Master.Registered && b.Perm&PermWrite != 0 && q < b.WriteQueueNums; q++ {
			queues = append(queues, QueueID{Broker: b.Broker, Topic: topic, Queue: q})
		}
	}
	return queues
}

// Readable lists the queues that a group shares out, by broker name and then by queue id. Every member must see them in the
// same order, because each works out its share alone [REBAL-4].
func (r Route) Readable(topic string) []QueueID {
	var queues []QueueID
	for _, b := range r {
		for q := 0; b.Perm&PermRead != 0 && q < b.ReadQueueNums; q++ {
			queues = append(queues, QueueID{Broker: b.Broker, Topic: topic, Queue: q})
		}
	}
	return queues
}

// Kind implements Request.
func (GetRoute) Kind() string { return "route" }

// Kind implements Request.
func (RegisterBroker) Kind() string { return "register" }
