package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

type groupStats struct {
	view.GroupTally
	// latest is the highest ordinal that has succeeded, for each key.
	latest     map[orderKey]int
	violations map[string]int64
	violated   []string // the latest keys
	strip      []view.StripEntry

	second, inSecond int64
}

type orderKey struct{ topic, key, reader string }

func (t *Tracker) delivered(f *fate, r *reading, e *event.Event) {
	g := entry(t.groups, e.Group)
	f.deliveries++
	g.Deliveries++
	r.caller.Deliveries++
	if slices.ContainsFunc(f.successes, func(s success) bool { return s.msgID == e.MsgID && (r.reader == "" || s.member == r.reader) }) {
		f.repeated = true
		g.Duplicates++
		r.caller.Duplicates++
	}
}

func (t *Tracker) succeeded(s *story, e *event.Event) {
	g, f, reader := entry(t.groups, e.Group), s.fate(e.Group), t.reader(e)
	first := len(f.successes) == 0
	firstOfMember := !slices.ContainsFunc(f.successes, func(s success) bool { return s.member == e.Member })
	if this := (success{e.Member, e.MsgID}); !slices.Contains(f.successes, this) {
		f.successes = append(f.successes, this)
	}
	t.setRetrying(f, false)
	g.countRate(e.T)
	if firstOfMember {
		entry(t.members, e.Member).Done++
	}
	if first {
		if g.Done++; e.Reason == "skip" {
			g.Skipped++
		}
	}
	if first || reader != "" && firstOfMember {
		late := g.judgeOrder(orderKey{s.topic, s.Key, reader}, s.Ordinal)
		if first {
			g.strip = keepLast(append(g.strip, view.StripEntry{Message: s.Message, Late: late}), limit.ViewStrip)
		}
	}
}

// judgeOrder says whether a message has succeeded after a later one with its key.
func (g *groupStats) judgeOrder(key orderKey, ordinal int) (late bool) {
	if key.key == "" {
		return false
	}
	if g.latest == nil {
		g.latest, g.violations = map[orderKey]int{}, map[string]int64{}
	}
	if g.latest[key] < ordinal {
		g.latest[key] = ordinal
		return false
	}
	g.OutOfOrder++
	g.violations[key.key]++
	if !slices.Contains(g.violated, key.key) {
		g.violated = keepLast(append(g.violated, key.key), limit.ViewRows)
	}
	return true
}

func (g *groupStats) countRate(now int64) {
	if second := now / 1000; second != g.second {
		if g.inSecond > 0 {
			g.PerSecond = g.inSecond
		}
		g.second, g.inSecond = second, 0
	}
	g.inSecond++
}

func (t *Tracker) setRetrying(f *fate, retrying bool) {
	if g := entry(t.groups, f.group); retrying && !f.retrying {
		g.Retrying++
	} else if !retrying && f.retrying {
		g.Retrying--
	}
	f.retrying = retrying
}

// Tally returns a group's tallies at a time, but for its lag, which is the brokers' to tell.
func (t *Tracker) Tally(group string, now int64) view.GroupTally {
	g := entry(t.groups, group)
	tally := g.GroupTally
	if now/1000 > g.second {
		tally.PerSecond = g.inSecond
	}
	return tally
}

// FillOrder gives a group's view its sent and handled order.
func (t *Tracker) FillOrder(v *view.Group) {
	g := entry(t.groups, v.Name)
	v.Handled = slices.Clone(g.strip)
	v.Sent = slices.SortedFunc(slices.Values(g.strip), func(a, b view.StripEntry) int { return a.Ordinal - b.Ordinal })
	for _, key := range g.violated {
		v.Violations = append(v.Violations, view.KeyCount{Key: key, Count: g.violations[key]})
	}
}

func keepLast[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
