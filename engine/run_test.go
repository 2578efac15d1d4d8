package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
)

// run is a world under test, with all of its events.
type run struct {
	*engine.World
	t      testing.TB
	events events
}

// start builds the world of a scenario, at t=0.
func start(t testing.TB, source string) *run {
	t.Helper()
	s, err := scenario.Parse([]byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	world, err := engine.New(s)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{World: world, t: t, events: world.Events(0)}
	world.Observe(func(e event.Event) { r.events = append(r.events, e) })
	return r
}

// play runs a scenario to its end, and holds it to its own expectations.
func play(t testing.TB, source string) *run {
	t.Helper()
	r := start(t, source)
	r.until(r.Scenario().Until.Milliseconds())
	for _, e := range r.Scenario().Expect {
		for _, v := range r.Judge(e) {
			if !v.Holds {
				t.Errorf("line %d: %s %s: %s is %s, want %s %d%s", e.SourceLine, e.Subject, e.Name, v.Tally, v.Found, v.Operator, v.Number, v.Word)
			}
		}
	}
	for _, e := range r.of(event.Refused) {
		t.Errorf("a scripted command was refused: %s", e.Detail)
	}
	return r
}

// until runs to a time in ms.
func (r *run) until(t int64) *run {
	for reached := false; !reached; {
		reached = r.RunUntil(t)
	}
	return r
}

// do gives a command that must be accepted.
func (r *run) do(command string) *run {
	r.t.Helper()
	if err := r.try(command); err != nil {
		r.t.Fatalf("%s: %v", command, err)
	}
	return r
}

func (r *run) try(command string) error {
	c, err := scenario.ParseCommand([]byte(command))
	if err != nil {
		return err
	}
	return r.Do(c)
}

func (r *run) tally(subject, name, tally string) int64 {
	tallies := r.Tallies(subject, name)
	return tallies[slices.IndexFunc(tallies, func(t engine.Tally) bool { return t.Name == tally })].Value
}

type events []event.Event

func (r *run) of(kind event.Kind) events {
	return r.events.where(func(e event.Event) bool { return e.Kind == kind })
}

func (list events) where(keep func(event.Event) bool) events {
	return slices.DeleteFunc(slices.Clone(list), func(e event.Event) bool { return !keep(e) })
}

// show writes each event by a template such as "{key}@{s}". s is whole seconds, which hides the network's hops.
func (list events) show(template string) string {
	shown := make([]string, len(list))
	for i, e := range list {
		var pairs []string
		for name, value := range map[string]any{
			"kind": e.Kind, "s": e.T / 1000, "ms": e.T, "key": e.Key, "tag": e.Tag, "msgId": e.MsgID, "producer": e.Producer, "group": e.Group,
			"member": e.Member, "node": e.Node, "broker": e.Broker, "topic": e.Topic, "queue": e.Queue, "offset": e.Offset,
			"originTopic": e.OriginTopic, "reconsumeTimes": e.ReconsumeTimes, "attempts": e.Attempts, "status": e.Status,
			"result": e.Result, "reason": e.Reason, "detail": e.Detail, "code": e.Code, "level": e.Level, "due": e.Due,
			"count": e.Count, "cost": e.Cost,
		} {
			pairs = append(pairs, "{"+name+"}", fmt.Sprint(value))
		}
		shown[i] = strings.NewReplacer(pairs...).Replace(template)
	}
	return strings.Join(shown, " ")
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
