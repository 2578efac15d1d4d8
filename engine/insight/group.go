package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

type groupStats struct {
	view.GroupTally
	violations map[string]int64
	violated   []string                         // the latest keys
	strip      [limit.ViewStrip]view.StripEntry // a ring of the latest done

	second, inSecond int64
}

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
		late := !e.Inferred && g.judgeOrder(s, reader) // a real member's order of work is not known
		if first {
			g.strip[(g.Done-1)%limit.ViewStrip] = view.StripEntry{Message: s.Message, Late: late}
		}
	}
}

// judgeOrder says whether a message has succeeded after a later one with its key.
func (g *groupStats) judgeOrder(s *story, reader string) (late bool) {
	if s.keyed == nil || s.keyed.advance(latestSuccess{g, s.topic, reader, s.Ordinal}) {
		return false
	}
	g.OutOfOrder++
	if g.violations == nil {
		g.violations = map[string]int64{}
	}
	g.violations[s.Key]++
	if !slices.Contains(g.violated, s.Key) {
		g.violated = keepLast(append(g.violated, s.Key), limit.ViewRows)
	}
	return true
}

// advance notes a success, and says whether it is its reader's highest.
func (k *keyed) advance(to latestSuccess) bool {
	for i := range k.latest {
		if l := &k.latest[i]; l.group == to.group && l.topic == to.topic && l.reader == to.reader {
			highest := l.ordinal < to.ordinal
			l.ordinal = max(l.ordinal, to.ordinal)
			return highest
		}
	}
	k.latest = append(k.latest, to)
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
	if retrying && !f.retrying {
		entry(t.groups, f.group).Retrying++
	} else if !retrying && f.retrying {
		entry(t.groups, f.group).Retrying--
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
	for i := max(0, g.Done-limit.ViewStrip); i < g.Done; i++ {
		v.Handled = append(v.Handled, g.strip[i%limit.ViewStrip])
	}
	v.Sent = slices.SortedFunc(slices.Values(v.Handled), func(a, b view.StripEntry) int { return a.Ordinal - b.Ordinal })
	for _, key := range g.violated {
		v.Violations = append(v.Violations, view.KeyCount{Key: key, Count: g.violations[key]})
	}
}

func keepLast[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
