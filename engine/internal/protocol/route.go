package protocol

import "github.com/mqlab/mqlab/engine/scenario"

// GetRoute asks the name server where a topic is. The result is a Route.
type GetRoute struct{ Topic string }

// RegisterBroker tells the name server that a node is alive, and what topics it has.
type RegisterBroker struct {
	Broker string
	Slave  bool
	Topics map[string]scenario.TopicSettings // never changed once sent
	// Increment says that Topics adds to those that the broker has registered, and does not replace them.
	Increment bool
}

// Route lists the brokers of a topic, by name.
type Route []BrokerRoute

// BrokerRoute is one broker's share of a topic, and which of its nodes are registered.
type BrokerRoute struct {
	Broker        string
	Master, Slave bool
	scenario.TopicSettings
}

// Writable lists the queues that a producer may choose from (SEND-7).
func (r Route) Writable(topic string) []QueueID {
	var queues []QueueID
	for _, b := range r {
		for q := 0; b.Master && b.Perm&PermWrite != 0 && q < b.WriteQueueNums; q++ {
			queues = append(queues, QueueID{Broker: b.Broker, Topic: topic, Queue: q})
		}
	}
	return queues
}

// Readable lists the queues that a group shares out, in REBAL-4's order.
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
