// Package limit names every limit of the engine. It is not for outside use.
package limit

import "time"

// Limits on what is written in a scenario or a command.
const (
	ScenarioBytes  = 256 << 10
	ScenarioDepth  = 32
	ScenarioValues = 200_000 // after aliases are expanded
	ScenarioErrors = 10

	// Time bounds every duration, and the virtual clock itself.
	Time = 30 * 24 * time.Hour
)

// Limits on the size of a world.
const (
	Brokers   = 8
	Topics    = 64
	Queues    = 64 // of one topic on one broker
	Producers = 16
	Groups    = 16
	Members   = 64 // of all groups together
	Services  = 8
	Rules     = 64 // of one handler
	Captions  = 12 // of a figure

	// BrokerTopics is where a broker stops creating topics for simulated sends. It counts each group's own two.
	BrokerTopics = Topics + 2*Groups
	// Routes bounds those that a producer keeps. It asks anew for any other at each send.
	Routes = 512

	// Messages bounds what a run holds at once: messages that are kept or due now, and the rows and checkouts
	// of its application. Past it, sends are refused: nothing unread is evicted.
	Messages = 250_000
	// Sends bounds what one run may send in all.
	Sends = 2_000_000
	// HeldQueues bounds the queues that all members hold together. In broadcast, each member holds every queue.
	HeldQueues = 65_536
	// DeadLetters bounds those of one message, which a group that reads its own dead-letter queue makes without end.
	DeadLetters = 10_000
	// RunBytes is the default bound on the memory of one run, by the prices in bytes.go.
	RunBytes = 512 << 20
	// BodyBytes is well above RocketMQ's 4 MiB, so that its own refusal can be seen.
	BodyBytes = 16 << 20
)

// Limits of a world that real clients connect to.
const (
	LiveTime    = 100 * 365 * 24 * time.Hour
	LiveTopics  = 10_000 // beside retry topics and dead-letter queues
	LiveGroups  = 10_000
	LiveClients = 512  // producers and consumers
	LivePulls   = 4096 // of one connection, unanswered
	// LiveSubscriptions are those of one consumer.
	LiveSubscriptions = 256

	// LiveMemory is the default bound on the records kept. Each counts for RecordOverhead more than its size.
	LiveMemory     = 256 << 20
	RecordOverhead = 1536
	// LiveProperties leaves room below RocketMQ's 32,767 bytes for what a broker adds.
	LiveProperties = 32_000
)

// Limits on what is remembered. Tallies stay exact beyond them.
const (
	Retained     = 50_000 // messages, beyond which the oldest consumed ones are dropped
	Events       = 20_000
	Journeys     = 2_000 // the newest messages keep their journey
	JourneySteps = 200
	// Copies are the records in retry and system topics, beyond which the oldest spent ones are dropped.
	Copies = 100_000
	// Retries are those of one message that keep a state of their own. An older one shows only that it was sent back.
	Retries = 100
)

// TimersPerCall is how much work one call to World.RunUntil does before it returns.
const TimersPerCall = 20_000

// Sizes of the windows in a view.
const (
	ViewCells = 12 // of one queue
	ViewLane  = 6  // of one delay level
	ViewLog   = 48 // of one commit log
	ViewCalls = 4  // of one member
	ViewRows  = 12 // of a table: orders, ledger, outbox, checkouts
	ViewStrip = 24 // of sent and handled order
)
