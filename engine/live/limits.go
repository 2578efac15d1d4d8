package live

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/sim"
)

// LimitHit is a limit that real clients have met. Many clients ignore a refusal, so the log and the page tell of it too.
type LimitHit struct {
	// Name is that of its sentence on the page, "live.limit.<name>".
	Name  string
	Value int

	loggedAt int64
}

// LimitsHit lists them in the order that they were first met.
func (g *Gateway) LimitsHit() []LimitHit { return slices.Clone(g.limitsHit) }

// NoteLimit records that a limit was met, and logs it at most once a minute, since clients try again and again.
func (g *Gateway) NoteLimit(name string, value int, message string) {
	i := slices.IndexFunc(g.limitsHit, func(hit LimitHit) bool { return hit.Name == name })
	if i < 0 {
		i = len(g.limitsHit)
		g.limitsHit = append(g.limitsHit, LimitHit{Name: name, Value: value})
	} else if g.Wall() < g.limitsHit[i].loggedAt+sim.Minute {
		return
	}
	g.limitsHit[i].loggedAt = g.Wall()
	g.warn("a limit was hit: "+message, "limit", name, "value", value)
}

// overLimit notes a limit, and returns its refusal.
func (g *Gateway) overLimit(name string, value int, refused Reply) Reply {
	g.NoteLimit(name, value, refused.Remark)
	return refused
}
