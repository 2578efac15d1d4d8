package scenario

// Expectation is a condition on one subject: a group, a member, a producer, a topic or an order.
type Expectation struct {
	Subject string // "group", "member", "producer", "topic" or "order"
	Name    string
	Checks  []Check
	// SourceLine is where the scenario's text has it, from 1.
	SourceLine int
}

// Check compares a tally with a number, written 3 or "<= 3", or an order's state with a word.
type Check struct {
	Tally    string
	Operator string // =, <>, <, <=, > or >=
	Number   int64
	Word     string // for the tally "state"
}

// tallies lists what can be checked of each subject.
var tallies = map[string][]string{
	"group": {
		"deliveries", "done", "dead", "duplicates", "lag", "retrying", "dropped",
		"filtered", "skipped", "outOfOrder", "effects", "repeatedEffects",
	},
	"member":   {"deliveries", "done", "duplicates"},
	"producer": {"sent", "ok", "failed", "outbox"},
	"topic":    {"stored", "lost"},
	"order":    {"state", "effects", "lateSeconds"},
}
