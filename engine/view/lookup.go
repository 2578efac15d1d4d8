package view

import "github.com/mqlab/mqlab/engine/event"

// Journey is all that is known of one message.
type Journey struct {
	Message
	MsgID, Topic string
	Copies       int // stored records
	// Steps are its events in order. Omitted counts those cut from the middle of a long journey.
	Steps   []event.Event
	Omitted int
	// Forgotten says that the steps are no longer kept.
	Forgotten bool
	// Next is what it waits for, if anything.
	Next *Wait
}

// Lookup is the result of a find command.
type Lookup struct {
	At          int64
	By          string // key, msgId or offsetMsgId
	Topic, Text string
	Hash        int32 // of "topic#text"
	Slot        int
	Code        int // 0, or 208 if nothing is left
	Hits        []Hit
}

// Hit is a record that the index gave. A False one has only the same hash, and the client drops it.
type Hit struct {
	Message
	QueueID
	Offset             int64
	MsgID, OffsetMsgID string
	StoredAt           int64
	False              bool
	Tracks             []Track
}

// Track sets RocketMQ's answer to "who consumed it?" beside what happened.
type Track struct {
	Group string
	// Answer is RocketMQ's TrackType, such as CONSUMED or NOT_CONSUME_YET.
	Answer string
	// Truth is the message's state for the group, and Deliveries its listener calls.
	Truth      State
	Deliveries int
}
