package live

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Skip is an advance of message time that is under way. Real clients may be served between its steps.
type Skip struct {
	gateway *Gateway
	to      int64
	copied  int64 // the weight of the retries, dead letters and commits that its steps have stored
}

// BeginSkip checks an advance, and moves nothing yet.
func (g *Gateway) BeginSkip(advance scenario.Advance) (*Skip, error) {
	return &Skip{gateway: g, to: g.world.Env.Now() + advance.By.Milliseconds()}, g.Apply(advance)
}

// Step does a bounded amount of work through the world's RunUntil.
// It refuses to go on once simulated clients have met the bound, or seem to fail their messages without end.
func (s *Skip) Step(runUntil func(int64) bool) (reached bool, err error) {
	g := s.gateway
	before := g.writes
	logEnds := make([]int64, len(g.brokers))
	for i, b := range g.brokers {
		logEnds[i] = b.LogEnd()
	}
	reached = runUntil(s.to)
	s.copied += g.writes.copied - before.copied
	if g.writes.refusals > before.refusals {
		return reached, g.writes.lastRefusal
	}
	for i, b := range g.brokers {
		if !reached && (s.copied > b.memory.most || b.loopsAfter(logEnds[i])) {
			return false, g.Refuse("live-loop", b.memory.mebibytes(), strconv.Itoa(limit.DeadLetters))
		}
	}
	return reached, nil
}

// loopsAfter says whether a message keeps becoming a dead letter, as when a group fails its own dead letters.
// It looks at each group's latest one, if that was stored at or after a position of the log.
func (b *Broker) loopsAfter(position int64) bool {
	for _, group := range b.Groups() {
		if letters := b.Queue(DLQPrefix+group, 0).Records; len(letters) > 0 {
			if last := letters[len(letters)-1]; last.Position >= position && b.world.Tracker.DeadLetters(last.Ordinal) >= limit.DeadLetters {
				return true
			}
		}
	}
	return false
}
