package live

import (
	"sort"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// delivery is a record that a member has pulled, and whose offset it has not yet passed.
// RocketMQ has no acknowledgement: a failure shows as a send-back, and a success only as an offset that moves.
type delivery struct {
	*Record
	last   event.ID
	failed bool
}

// search finds the first delivery at or after an offset.
func (h *holding) search(offset int64) int {
	return sort.Search(len(h.inHand), func(i int) bool { return h.inHand[i].Offset >= offset })
}

func (h *holding) unfinished() (count int) {
	for _, d := range h.inHand {
		if !d.failed {
			count++
		}
	}
	return count
}

// receive does with the records of a reply what the client will: it compares each tag's text, and calls the listener.
func (m *member) receive(h *holding, records []*Record) {
	sub := m.filters[h.Topic]
	for _, r := range records {
		d := delivery{Record: r, last: r.Stored}
		if sub != nil {
			wanted, reason := consumer.CheckTag(sub.Tags, &r.Message)
			if !wanted {
				m.tellOf(&d, event.Filtered, func(e *event.Event) { e.Reason, e.Detail = reason, sub.Expression })
				continue
			}
		}
		m.tellOfCall(&d, event.Delivered, "", "")
		h.inHand = append(h.inHand, d)
	}
}

// passed takes an offset as the success of all before it that was not sent back.
func (m *member) passed(h *holding, offset int64) {
	done := h.search(offset)
	for i := range done {
		if d := &h.inHand[i]; !d.failed {
			m.tellOfCall(d, event.Handled, event.ResultSuccess, event.ReasonSucceed)
		}
	}
	clear(h.inHand[:done])
	h.inHand = h.inHand[done:]
}

// failed takes a record's coming back as its listener's failure. how is send-back or copy.
func (m *member) failed(r *Record, how string, level int) {
	d := &delivery{Record: r, last: r.Stored}
	if h := m.queues[m.conn.QueueID(r.Topic, r.Queue)]; h != nil {
		if i := h.search(r.Offset); i < len(h.inHand) && h.inHand[i].Record == r {
			d = &h.inHand[i]
		}
	}
	if !d.failed {
		d.failed = true
		m.tellOfCall(d, event.Handled, event.ResultLater, event.ReasonFail)
	}
	m.tellOf(d, event.SendingBack, func(e *event.Event) { e.Reason, e.Level, e.Inferred = how, level, false })
}

// original finds the record in hand that a copy was made from. The latest one is the likeliest.
func (m *member) original(duplicate *Message) (found *Record) {
	id, origin := duplicate.ID(), duplicate.Properties.Value(message.OriginMessageID)
	for _, h := range m.queues {
		for _, d := range h.inHand {
			if (d.ID() == id || d.ID() == origin) && (found == nil || d.Position > found.Position) {
				found = d.Record
			}
		}
	}
	return found
}

func (m *member) tellOfCall(d *delivery, kind event.Kind, result, reason string) {
	m.tellOf(d, kind, func(e *event.Event) {
		e.OriginTopic, e.Count, e.Result, e.Reason = d.Topic, 1, result, reason
		if origin, retried := d.Properties.Get(message.RetryTopic); retried && message.IsRetry(d.Topic) {
			e.OriginTopic = origin
		}
	})
}

func (m *member) tellOf(d *delivery, kind event.Kind, fill func(*event.Event)) {
	env := m.conn.world.Env
	e := d.Event(kind)
	e.Cause, e.Group, e.Member, e.Inferred = d.last, m.group, m.name, true
	fill(&e)
	d.last = env.Follow(e)
}
