package engine

import (
	"cmp"
	"strconv"

	"github.com/mqlab/mqlab/engine/scenario"
)

// Tally is a named figure of a group, a member, a producer, a topic or an order.
type Tally struct {
	Name  string
	Value int64
}

// Tallies lists a subject's figures now, under the names that an expectation uses.
func (w *World) Tallies(subject, name string) []Tally {
	switch subject {
	case "group":
		t := w.groupTally(w.group(name))
		return []Tally{
			{"deliveries", t.Deliveries}, {"done", t.Done}, {"dead", t.Dead}, {"duplicates", t.Duplicates}, {"lag", t.Lag},
			{"retrying", t.Retrying}, {"dropped", t.Dropped}, {"filtered", t.Filtered}, {"skipped", t.Skipped},
			{"outOfOrder", t.OutOfOrder}, {"effects", t.Effects}, {"repeatedEffects", t.RepeatedEffects},
		}
	case "member":
		t := w.tracker.Member(name)
		return []Tally{{"deliveries", t.Deliveries}, {"done", t.Done}, {"duplicates", t.Duplicates}}
	case "producer":
		t, _ := w.tracker.Producer(name)
		if p := w.producer(name); p != nil {
			t.Outbox = p.OutboxSize()
		}
		return []Tally{{"sent", t.Sent}, {"ok", t.OK}, {"failed", t.Failed}, {"outbox", t.Outbox}}
	case "topic":
		t := w.tracker.Topic(name)
		return []Tally{{"stored", t.Stored}, {"lost", t.Lost}}
	case "order":
		return []Tally{{"effects", w.tracker.Effects(name)}, {"lateSeconds", w.app.Order(name).Late / 1000}}
	}
	return nil
}

// Verdict is one check of an expectation, judged.
type Verdict struct {
	scenario.Check
	// Found is the figure or the state that it was compared with.
	Found string
	Holds bool
}

// Judge tests each check of an expectation against the world now.
func (w *World) Judge(e scenario.Expectation) []Verdict {
	tallies := w.Tallies(e.Subject, e.Name)
	verdicts := make([]Verdict, len(e.Checks))
	for i, check := range e.Checks {
		value := find(tallies, func(t Tally) bool { return t.Name == check.Tally }).Value
		found, order := strconv.FormatInt(value, 10), cmp.Compare(value, check.Number)
		if check.Tally == "state" {
			found = cmp.Or(w.app.Order(e.Name).State, "none")
			order = cmp.Compare(found, check.Word)
		}
		verdicts[i] = Verdict{check, found, satisfies(order, check.Operator)}
	}
	return verdicts
}

func satisfies(order int, operator string) bool {
	switch operator {
	case "<>":
		return order != 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	}
	return order == 0
}
