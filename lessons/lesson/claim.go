package lesson

import (
	"slices"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Watched is a claim that is being judged on a world.
type Watched struct {
	*Claim
	watches []*engine.Watch // of When, then of Any
}

// Watch begins to judge a claim, counting from now.
func (c *Claim) Watch(w *engine.World) *Watched {
	watched := &Watched{Claim: c}
	for _, condition := range c.Conditions() {
		watched.watches = append(watched.watches, w.Watch(condition))
	}
	return watched
}

// Conditions lists When, then Any.
func (c *Claim) Conditions() []scenario.Expectation { return slices.Concat(c.When, c.Any) }

// Holds judges the claim now.
func (c *Watched) Holds() bool {
	fails := func(w *engine.Watch) bool {
		return slices.ContainsFunc(w.Judge(), func(v engine.Verdict) bool { return !v.Holds })
	}
	holds := func(w *engine.Watch) bool { return !fails(w) }
	all, some := c.watches[:len(c.When)], c.watches[len(c.When):]
	return !slices.ContainsFunc(all, fails) && (len(some) == 0 || slices.ContainsFunc(some, holds))
}

// Finding is a check that does not hold.
type Finding struct {
	Condition scenario.Expectation
	engine.Verdict
}

// Unmet lists the checks that do not hold now.
func (c *Watched) Unmet() (findings []Finding) {
	for i, condition := range c.Conditions() {
		for _, verdict := range c.watches[i].Judge() {
			if !verdict.Holds {
				findings = append(findings, Finding{condition, verdict})
			}
		}
	}
	return findings
}

// Close stops the counting.
func (c *Watched) Close() {
	for _, w := range c.watches {
		w.Close()
	}
}
