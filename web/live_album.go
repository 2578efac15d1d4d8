package web

import (
	"slices"
	"sort"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
)

const (
	maxStills = replay.MaxStops
	// maxStillQueues bounds the memory of all pictures together, since one grows with the queues on the stage.
	maxStillQueues = 8192
	// stillGap is the least wall time between two pictures, unless the clock has skipped.
	stillGap = 100 * time.Millisecond
)

// album is the past of a live room. What real clients did cannot be replayed, so it keeps pictures.
type album struct {
	stills  []*still
	takenAt time.Time

	behind    bool // something has happened since the last picture
	mark      replay.Mark
	lastEvent event.ID
}

// still is one picture.
type still struct {
	world     view.World
	warnings  []view.Finding
	told      *event.Event
	latest    int
	lastEvent event.ID
	mark      replay.Mark
	queues    int
}

func (a *album) note(e *event.Event) {
	a.behind = a.behind || !pace.Quiet(*e) || e.Kind == event.Committed
	a.mark = max(a.mark, replay.MarkOf(*e))
}

func (a *album) last() *still { return a.stills[len(a.stills)-1] }

func (a *album) due(now time.Time, t int64) bool {
	return now.Sub(a.takenAt) >= stillGap || t-a.last().world.Now >= stillGap.Milliseconds()
}

func (a *album) take(now time.Time, r *Room) {
	world := r.world.View()
	p := &still{
		world: world, warnings: r.world.WarningsIn(&world), told: r.told.event, latest: r.told.latest,
		lastEvent: a.lastEvent, mark: a.mark,
	}
	for _, broker := range p.world.Brokers {
		for _, topic := range broker.Topics {
			p.queues += len(topic.Queues)
		}
	}
	// The scrubber has one place for an instant, and a paused clock makes many pictures of it.
	if len(a.stills) > 0 && a.last().world.Now == p.world.Now {
		p.mark, a.stills = max(p.mark, a.last().mark), a.stills[:len(a.stills)-1]
	}
	a.stills, a.takenAt, a.behind, a.mark = append(a.stills, p), now, false, replay.Unmarked
	for a.overfull() {
		// Failures and dead letters outlast the pictures around them.
		i := max(0, slices.IndexFunc(a.stills[:len(a.stills)/2], func(p *still) bool { return p.mark == replay.Unmarked }))
		a.stills = slices.Delete(a.stills, i, i+1)
	}
}

func (a *album) overfull() bool {
	queues := 0
	for _, p := range a.stills {
		queues += p.queues
	}
	return len(a.stills) > maxStills || queues > maxStillQueues && len(a.stills) > 1
}

// at returns the first picture that shows all that had happened by a time, or nil if only the present does.
func (a *album) at(t int64) *still {
	i := sort.Search(len(a.stills), func(i int) bool { return a.stills[i].world.Now >= t })
	if i == len(a.stills) {
		return nil
	}
	return a.stills[i]
}

func (a *album) stops() []replay.Stop {
	stops := make([]replay.Stop, len(a.stills))
	for i, p := range a.stills {
		stops[i] = replay.Stop{T: p.world.Now, Mark: p.mark}
	}
	return stops
}
