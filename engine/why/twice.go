package why

import (
	"cmp"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
)

// twice explains each listener call on a message after the first.
func (r reader) twice(m *story) (findings []*finding) {
	calls := m.steps.all(is(event.Delivered), r.did)
	for i := 1; i < len(calls); i++ {
		var f *finding
		if earlier := m.steps.before(calls[i]).last(is(event.Delivered), r.did, onRecordOf(calls[i])); earlier != nil {
			f = r.sameRecord(m, earlier, calls[i])
		} else {
			f = r.anotherCopy(m, calls[i-1], calls[i])
		}
		// Until a retry succeeds, the answer to "why not handled?" tells of it.
		if !strings.HasPrefix(f.Code, "twice.retry") || r.handled(m) {
			findings = append(findings, f)
		}
	}
	if _, total := r.Tracker.Truth(m.Ordinal, r.group); m.Partial && r.own == "" && total > 1 && len(calls) < 2 && r.handled(m) {
		findings = append(findings, found("twice.forgotten", m.named(), calls...).with("calls", total))
	}
	return findings
}

// sameRecord tells why one stored record was delivered again: nearly always, an offset lagged.
func (r reader) sameRecord(m *story, first, again *event.Event) *finding {
	between := r.milestones().after(first).before(again)
	taken := r.milestones().before(again).last(is(event.Assigned), by(again.Member), onQueueOf(again))
	if retry := m.steps.after(first).before(again).last(by(again.Member), either(is(event.Suspended), is(event.SendBackFailed, "copy"))); retry != nil &&
		(taken == nil || taken.ID < first.ID) {
		return found("twice.retry.in-place", again, first, r.failure(m, retry), retry)
	}
	end := r.endOfHold(first, again)
	returned := m.steps.after(first).before(end).first(is(event.Handled), by(first.Member), onRecordOf(first))
	backTo := func(e *event.Event) bool { return e.Offset <= again.Offset }
	tell := func(code string, links ...*event.Event) *finding {
		return found(code, again, append(links, cmp.Or(returned, first), taken)...).with("other", first.Member)
	}
	if reset := between.last(is(event.Committed, "reset"), r.did, onQueueOf(again), backTo); reset != nil {
		return tell("twice.reset", reset)
	}
	if one, other := r.Members[first.Member], r.Members[again.Member]; end == nil && one != other && one != nil && other != nil && one.ClientID == other.ClientID {
		return tell("twice.client-id")
	}
	if left := between.last(is(event.Left, "silent"), by(first.Member)); left != nil && end == nil {
		return tell("twice.evicted", r.milestones().before(left).last(is(event.Command, "partition")), left)
	}
	code := "twice.rebalance"
	if end != nil && end.Kind == event.Stopped {
		code = "twice.stop"
		if end.Reason != "stop" && end.Reason != "drain" {
			code = "twice.kill"
		}
	}
	if returned == nil || returned.ID > again.ID {
		return tell(code+".busy", first, end, m.steps.after(first).first(is(event.Ignored)))
	}
	if head := r.slowHead(first, cmp.Or(end, again), taken); head != nil {
		return tell("twice.slow-head", head, end).with("head", messageOf(head))
	}
	if fell := between.last(is(event.Committed, "restart"), r.did, onQueueOf(again), backTo); fell != nil {
		return tell("twice.offset-fell-back", between.before(fell).last(ofNode(event.Stopped, again.Broker)), fell, end)
	}
	if lost := between.after(returned).last(ofNode(event.PacketLost, first.Member), func(e *event.Event) bool { return e.Detail == "offset" }); lost != nil {
		return tell("twice.report-lost", lost, end)
	}
	return tell(code, end)
}

// slowHead finds a call on an earlier record of the queue that was still running at the end, and so held the offset back (CONS-4).
func (r reader) slowHead(call, end, taken *event.Event) *event.Event {
	b := r.broker(call.Broker)
	if taken == nil || b == nil {
		return nil
	}
	for _, record := range b.Queue(call.Topic, call.Queue).Between(taken.Offset, min(call.Offset, taken.Offset+limit.Journeys)) {
		d, _ := r.Tracker.Dossier(record.Ordinal)
		if last := events(d.Steps).before(end).last(by(call.Member), either(is(event.Delivered), is(event.Handled))); last != nil && last.Kind == event.Delivered {
			return last
		}
	}
	return nil
}

// anotherCopy tells why a broker holds a second record of the message.
func (r reader) anotherCopy(m *story, first, again *event.Event) *finding {
	stored := m.steps.before(again).last(is(event.Stored), onRecordOf(again))
	other := m.steps.before(first).last(is(event.Stored), onRecordOf(first))
	if stored == nil || other == nil {
		_, calls := r.Tracker.Truth(m.Ordinal, r.group)
		return found("twice.forgotten", again, first).with("calls", calls)
	}
	twin := m.steps.before(stored).last(is(event.Stored, "due", "retry"), func(e *event.Event) bool { return e.Cause == stored.Cause })
	switch {
	case stored.Reason == "resend":
		return found("twice.resend", again, m.steps.before(stored).last(is(event.Stored, "dead-letter")), stored)
	case twin != nil:
		crash := r.milestones().after(twin).before(stored).last(ofNode(event.Stopped, stored.Broker))
		return found("twice.delay-progress", again, twin, first, crash, stored)
	case stored.Reason == "retry":
		return r.retried(m, stored, again)
	}
	if f := sentTwice(m, again); f != nil {
		return f.link(first)
	}
	if stored.Reason == "commit" {
		verdict := func(commit *event.Event) *event.Event {
			return m.steps.before(commit).last(is(event.Verdict), result("commit"))
		}
		return found("twice.commit", again, verdict(other), other, m.steps.before(stored).last(is(event.Checking)), verdict(stored), stored)
	}
	return found("twice.copy", again, other, first, stored)
}

func (r reader) retried(m *story, stored, again *event.Event) *finding {
	parked := cmp.Or(m.steps.causeOf(stored), stored)
	failure := r.failure(m, parked)
	if twin := m.steps.after(failure).before(parked).last(is(event.Stored, "retry-wait"), r.did); twin != nil {
		return found("twice.send-back", again, failure, twin, m.steps.after(twin).first(is(event.SendBackFailed)), parked)
	}
	if failure != nil && failure.Kind == event.TimedOut {
		call := m.steps.before(failure).last(is(event.Delivered), r.did)
		return found("twice.consume-timeout", again, call, failure, parked, m.steps.after(failure).first(is(event.Handled), onRecordOf(failure)))
	}
	return found("twice.retry"+howItFailed(failure), again, failure, parked).with("batch", cmp.Or(failure, parked).Count)
}

// sentTwice tells why the producer's own code or its client sent a message that was already stored.
func sentTwice(m *story, again *event.Event) *finding {
	copies := m.steps.before(again).all(is(event.Stored, "send", "delay", "timer", "half"))
	retry := m.steps.before(again).last(either(is(event.AttemptFailed), is(event.Outbox, "resent")))
	if len(copies) < 2 || retry == nil {
		return nil
	}
	lost := m.steps.before(retry).last(is(event.PacketLost), result("reply"))
	code := "twice.send-retry"
	switch {
	case retry.Kind == event.Outbox:
		code = "twice.outbox"
	case retry.Reason == "not-store-ok":
		code = "twice.not-store-ok"
	case lost != nil:
		code = "twice.send-retry.reply-lost"
	}
	return found(code, again, copies[0], lost, m.steps.before(retry).last(is(event.Sent)), retry, copies[len(copies)-1]).with("producer", retry.Producer)
}
