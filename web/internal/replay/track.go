package replay

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
)

// MaxStops bounds a track. Past it, neighbouring stops merge, and the one with the graver mark stays.
const MaxStops = 128

// Mark is what makes an instant worth finding again. A later one is graver.
type Mark int

// The marks.
const (
	Unmarked Mark = iota
	Failure
	Fault
	DeadLetter
)

// Stop is an instant at which something happened.
type Stop struct {
	T     int64
	Mark  Mark
	event event.ID
}

// Track is a bounded outline of a run, as far as it has ever been played. It outlives a rewind.
type Track struct {
	Stops []Stop
	seen  event.ID
	lastT int64
	// Each stop stands for 1<<merges instants; the last has room for `free` more.
	merges, free int
}

var faultOps = []string{"stop", "drain", "restart", "kill", "power-loss", "disk-loss", "drop", "link", "partition"}

// MarkOf is the mark that an event earns its instant.
func MarkOf(e event.Event) Mark {
	switch {
	case e.Kind == event.Stored && e.Reason == event.ReasonDeadLetter && e.Result != event.Restored:
		return DeadLetter
	case e.Kind == event.Command && slices.Contains(faultOps, e.Reason), e.Kind == event.PacketLost && e.Message != 0:
		return Fault
	case e.Kind == event.Handled && e.Result == event.ResultLater, e.Kind == event.Sent && e.Status == event.StatusError,
		e.Kind == event.AttemptFailed, e.Kind == event.TimedOut, e.Kind == event.StartFailed:
		return Failure
	}
	return Unmarked
}

// Note takes in an event, unless an earlier play of the same run already brought it.
func (t *Track) Note(e event.Event) {
	if e.ID <= t.seen {
		return
	}
	stop := Stop{T: e.T, Mark: MarkOf(e), event: e.ID}
	newInstant := len(t.Stops) == 0 || e.T != t.lastT
	t.seen, t.lastT = e.ID, e.T
	if newInstant && t.free == 0 {
		if len(t.Stops) == MaxStops {
			t.halve()
		}
		t.Stops, t.free = append(t.Stops, stop), 1<<t.merges-1
		return
	}
	if newInstant {
		t.free--
	}
	last := &t.Stops[len(t.Stops)-1]
	*last = graver(*last, stop)
}

func (t *Track) halve() {
	for i := range MaxStops / 2 {
		t.Stops[i] = graver(t.Stops[2*i], t.Stops[2*i+1])
	}
	t.Stops, t.merges = t.Stops[:MaxStops/2], t.merges+1
}

func graver(first, second Stop) Stop {
	if second.Mark > first.Mark {
		return second
	}
	return first
}

// Until returns a copy that knows nothing after an event: the start of a branch.
func (t *Track) Until(last event.ID) Track {
	kept := Track{seen: last, merges: t.merges}
	for _, stop := range t.Stops {
		if stop.event <= last {
			kept.Stops, kept.lastT = append(kept.Stops, stop), stop.T
		}
	}
	return kept
}
