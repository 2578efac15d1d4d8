package why

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
)

func effectOf(group string) test {
	return func(e *event.Event) bool { return e.Kind == event.Effect && e.Group == group }
}

// sentAgain finds another message that is the same piece of business: the application sent it again.
// Several messages with one key are usual, so it takes a send that seemed to fail, or an effect that came twice.
func (r reader) sentAgain(stories []*story, i int) *finding {
	for j := range stories {
		if j == i || j > i && stories[j].asked { // a pair is told once, at its later message
			continue
		}
		a, b := stories[min(i, j)], stories[max(i, j)]
		first, again := a.steps.first(is(event.Delivered), r.did), b.steps.first(is(event.Delivered), r.did)
		if first == nil || again == nil || a.Topic != b.Topic {
			continue
		}
		links := []*event.Event{a.steps.first(is(event.Stored)), first, b.steps.first(is(event.Stored))}
		if sent := a.steps.last(is(event.Sent)); sent != nil && a.Tag == b.Tag && sent.Status != event.StatusSendOK && sent.Status != event.StatusOneway {
			return found("twice.app-resend", again, append(links, a.steps.before(sent).last(is(event.PacketLost)), sent)...).with("producer", sent.Producer)
		}
		one, other := a.steps.first(effectOf(r.group), r.did), b.steps.first(effectOf(r.group), r.did)
		if one != nil && other != nil && one.Detail == other.Detail && (a.Tag == b.Tag || one.Result == other.Result) {
			return found("twice.same-key", again, links...)
		}
	}
	return nil
}

// broadcastEffect finds an effect that each broadcast member applied for itself.
func broadcastEffect(m *story, readers []reader) *finding {
	var effects []*event.Event
	for _, r := range readers {
		if e := m.steps.first(is(event.Effect), result(event.ResultApplied), r.did); e != nil {
			effects = append(effects, e)
		}
	}
	if len(effects) < 2 {
		return nil
	}
	return found("twice.broadcast", effects[1], effects[0], m.steps.first(is(event.Stored))).with("other", effects[0].Member)
}

func sameEffectInTwoGroups(stories []*story) *finding {
	for _, m := range stories {
		effects := m.steps.all(is(event.Effect), result(event.ResultApplied))
		for i, e := range effects {
			j := slices.IndexFunc(effects[:i], func(other *event.Event) bool { return other.Detail == e.Detail && other.Group != e.Group })
			if j >= 0 && m.asked {
				return found("twice.groups", e, effects[j], m.steps.first(is(event.Stored))).with("other", effects[j].Group)
			}
		}
	}
	return nil
}

// guard tells what a group's guard made of a duplicate.
func guard(group string, stories []*story) *finding {
	var effects, calls events
	for _, m := range stories {
		for _, e := range m.steps.all(effectOf(group)) {
			effects = append(effects, *e)
		}
		calls = append(calls, m.steps...)
	}
	inOrder := func(a, b event.Event) int { return int(a.ID - b.ID) }
	slices.SortFunc(effects, inOrder)
	slices.SortFunc(calls, inOrder)
	again := effects.first(result(event.ResultApplied), func(e *event.Event) bool { return e.Count > 1 })
	if again == nil {
		if blocked := effects.first(result(event.ResultBlocked)); blocked != nil {
			return found("guard.held", blocked, effects.first(result(event.ResultApplied)))
		}
		return nil
	}
	first := effects.before(again).last(result(event.ResultApplied), func(e *event.Event) bool { return e.Detail == again.Detail })
	began := calls.before(again).last(is(event.Delivered), by(again.Member), func(e *event.Event) bool { return e.Message == again.Message })
	switch {
	case again.Reason == event.ReasonNone:
		return found("guard.none", again, first)
	case again.Reason == event.ReasonMsgID && first != nil && first.MsgID != again.MsgID:
		return found("guard.msgId", again, first)
	case again.Reason == event.ReasonCheckThenInsert && first != nil && began != nil && began.ID < first.ID:
		return found("guard.race", again, began, first)
	}
	return found("guard.blind", again, first)
}
