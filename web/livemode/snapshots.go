package livemode

import (
	"slices"
	"sort"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
	"github.com/mqlab/mqlab/web/internal/narration"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

const (
	maxSnapshots = replay.MaxStops
	// maxSnapshotQueues bounds the memory of all snapshots together, since one grows with the queues on the stage.
	maxSnapshotQueues = 8192
	// snapshotGap is the least wall time between two snapshots, unless the clock has skipped.
	snapshotGap = 100 * time.Millisecond
)

// history is the past of room live. What real clients did cannot be replayed, so it keeps snapshots of the stage.
type history struct {
	snapshots []*snapshot
	takenAt   time.Time

	behind    bool        // something has happened since the last snapshot
	mark      replay.Mark // the gravest since then
	lastEvent event.ID
}

// snapshot is a room.Snapshot.
type snapshot struct {
	world     view.World
	warnings  []view.Finding
	narrated  *event.Event
	latest    int
	lastEvent event.ID
	mark      replay.Mark
	queues    int
}

func (s *snapshot) Now() int64 { return s.world.Now }

func (s *snapshot) Describe(model *stage.ViewModel) {
	model.World = s.world
	model.Narrated, model.Shown = s.narrated, s.latest
	model.NextWait, model.Paused = nil, false
	model.Timeline.Now, model.Timeline.InPast = s.world.Now, true
	model.Live.Past = true
	model.Live.LastEvent, model.Live.Warnings = s.lastEvent, s.warnings
}

func (h *history) note(e *event.Event) {
	h.behind = h.behind || !pace.Quiet(*e) || e.Kind == event.Committed
	h.mark = max(h.mark, replay.MarkOf(*e))
}

func (h *history) last() *snapshot { return h.snapshots[len(h.snapshots)-1] }

func (h *history) due(now time.Time, ms int64) bool {
	return now.Sub(h.takenAt) >= snapshotGap || ms-h.last().Now() >= snapshotGap.Milliseconds()
}

func (h *history) takeSnapshot(now time.Time, world *engine.World, n narration.Narration) {
	present := world.View()
	s := &snapshot{
		world: present, warnings: world.WarningsIn(&present), narrated: n.Event, latest: n.Latest,
		lastEvent: h.lastEvent, mark: h.mark,
	}
	for _, broker := range present.Brokers {
		for _, topic := range broker.Topics {
			s.queues += len(topic.Queues)
		}
	}
	// The scrubber has one place for an instant, and a paused clock makes many snapshots of it.
	if len(h.snapshots) > 0 && h.last().Now() == s.Now() {
		s.mark = max(s.mark, h.last().mark)
		h.snapshots = h.snapshots[:len(h.snapshots)-1]
	}
	h.snapshots = append(h.snapshots, s)
	h.takenAt = now
	h.behind, h.mark = false, replay.Unmarked
	for h.overfull() {
		// Failures and dead letters outlast the snapshots around them.
		older := h.snapshots[:len(h.snapshots)/2]
		i := max(0, slices.IndexFunc(older, func(s *snapshot) bool { return s.mark == replay.Unmarked }))
		h.snapshots = slices.Delete(h.snapshots, i, i+1)
	}
}

func (h *history) overfull() bool {
	queues := 0
	for _, s := range h.snapshots {
		queues += s.queues
	}
	return len(h.snapshots) > maxSnapshots || queues > maxSnapshotQueues && len(h.snapshots) > 1
}

// at returns the first snapshot that shows all that had happened by a virtual ms, or nil if only the present does.
func (h *history) at(ms int64) *snapshot {
	i := sort.Search(len(h.snapshots), func(i int) bool { return h.snapshots[i].Now() >= ms })
	if i == len(h.snapshots) {
		return nil
	}
	return h.snapshots[i]
}

func (h *history) stops() []replay.Stop {
	stops := make([]replay.Stop, len(h.snapshots))
	for i, s := range h.snapshots {
		stops[i] = replay.Stop{T: s.Now(), Mark: s.mark}
	}
	return stops
}
