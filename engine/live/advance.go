package live

import "github.com/mqlab/mqlab/engine/scenario"

// Skip is an advance of message time that is under way. Real clients may be served between its steps.
type Skip struct {
	gateway *Gateway
	to      int64
	copied  int64 // in its own steps
}

// BeginSkip checks an advance, and moves nothing yet.
func (g *Gateway) BeginSkip(advance scenario.Advance) (*Skip, error) {
	return &Skip{gateway: g, to: g.world.Env.Now() + advance.By.Milliseconds()}, g.Apply(advance)
}

// Step does a bounded amount of work through the world's RunUntil.
// It refuses to go on once simulated clients have met the bound, or have gone through as much in retries and dead letters.
func (s *Skip) Step(runUntil func(int64) bool) (reached bool, err error) {
	m := &s.gateway.memory
	refusals, copied := m.refusals, m.copied
	reached = runUntil(s.to)
	s.copied += m.copied - copied
	switch {
	case m.refusals > refusals:
		return reached, m.lastRefusal
	case s.copied > m.most && !reached:
		return reached, s.gateway.Refuse("live-loop", m.mebibytes())
	}
	return reached, nil
}
