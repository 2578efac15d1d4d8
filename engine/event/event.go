// Package event holds the one record of what happened in a world. docs/events.md is its reference.
package event

// ID numbers the events of one run from 1. As a cause, 0 means a timer that no event set.
type ID int64

// Event is something that happened. Which fields it has depends on its Kind; the rest are zero.
type Event struct {
	ID    ID
	Cause ID
	T     int64 // virtual ms
	Kind  Kind

	// Message is the ordinal of the message concerned, from 1 in sending order. Every copy keeps it.
	Message int
	Key     string
	Tag     string
	MsgID   string

	Producer string
	Group    string
	Member   string
	Node     string
	Peer     string

	// Broker, Topic, Queue and Offset name a queue, or a stored record in it.
	Broker      string
	Topic       string
	Queue       int
	Offset      int64
	OffsetMsgID string
	// OriginTopic is the topic that a listener sees or, for a parked record, the one it is bound for.
	OriginTopic    string
	ReconsumeTimes int

	Attempts int
	Status   string
	Result   string
	// Reason is one of the words listed at the kind; Detail is free text, and may be a user's.
	Reason string
	Detail string
	// Args are the values in the Detail of a Refused event, each ended by a NUL, for putting it into another language.
	// JSON leaves them out.
	Args  string
	Code  int // a RocketMQ response or client error code
	Level int
	Due   int64 // virtual ms
	Count int64
	Cost  int64 // ms

	// Inferred marks what a real client never says, and mqlab concludes from its requests.
	Inferred bool
}
