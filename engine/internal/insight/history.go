package insight

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

// Trouble is a kind of lasting harm, counted for a group or, if it concerns none, for "".
type Trouble string

// The troubles.
const (
	AckedLost      Trouble = "acked-lost"
	GivenUp        Trouble = "given-up"
	Dropped        Trouble = "dropped"
	ExpiredUnread  Trouble = "expired"
	RepeatedEffect Trouble = "repeated-effect"
)

// Harm counts a trouble, and keeps its latest event.
type Harm struct {
	Count  int64
	Latest event.Event
}

type harmKey struct {
	Trouble
	group string
}

type groupQueue struct {
	group string
	view.QueueID
}

// history is what a diagnosis needs beside the journeys.
type history struct {
	// milestones are kept apart from the window of events, so that traffic cannot push a kill or a rebalance out.
	milestones []event.Event
	harms      map[harmKey]Harm
	changed    map[string]int64 // when each node, group or topic was last started, stopped, added or set
	released   map[groupQueue]int64
}

func newHistory() history {
	return history{harms: map[harmKey]Harm{}, changed: map[string]int64{}, released: map[groupQueue]int64{}}
}

func (h *history) note(e *event.Event) {
	if isMilestone(e) {
		if len(h.milestones) == limit.Events/2 {
			h.milestones = slices.Delete(h.milestones, 0, limit.Events/4)
		}
		h.milestones = append(h.milestones, *e)
	}
	switch kind := e.Kind; {
	case kind == event.Sending, kind == event.Sent, kind == event.Pulled, kind == event.Delivered, kind == event.Handled: // most are
	case kind == event.Started, kind == event.Stopped, kind == event.TopicCreated, kind == event.Command && (e.Reason == event.ReasonSet || e.Reason == event.ReasonAdd):
		h.changed[e.Node], h.changed[e.Group], h.changed[e.Topic] = e.T, e.T, e.T
	case kind == event.Released:
		h.released[groupQueue{e.Group, queueOf(e)}] = e.T
	case kind == event.Stored && e.Reason == event.ReasonGivenUp:
		h.harm(GivenUp, e, 1)
	case kind == event.Dropped:
		h.harm(Dropped, e, 1)
	case kind == event.OffsetMoved && e.Reason == event.ReasonExpired:
		h.harm(ExpiredUnread, e, e.Count)
	case kind == event.Effect && e.Result == event.ResultApplied && e.Count > 1:
		h.harm(RepeatedEffect, e, 1)
	}
}

func isMilestone(e *event.Event) bool {
	switch e.Kind {
	case event.Committed:
		return e.Reason == event.ReasonReset || e.Reason == event.ReasonRestart
	case event.Command:
		return !slices.Contains([]string{event.ReasonSend, event.ReasonSendOrders, event.ReasonOrder, event.ReasonCheckout, event.ReasonFind}, e.Reason)
	case event.Stored, event.Order, event.Cron, event.Checkout, event.Found, event.Benched, event.Refused:
		return false
	default:
		return e.Message == 0
	}
}

func (h *history) harm(trouble Trouble, e *event.Event, by int64) {
	key := harmKey{trouble, e.Group}
	if trouble == AckedLost {
		key.group = ""
	}
	harm := h.harms[key]
	if harm.Count += by; by > 0 && (trouble != AckedLost || e.Kind == event.Lost) {
		harm.Latest = *e
	}
	h.harms[key] = harm
}

// followCustody counts a message as lost while its producer holds a SEND_OK and the copy that mattered is gone.
func (t *Tracker) followCustody(s *story, e *event.Event) {
	was := s.acked && s.gone
	switch {
	case e.Kind == event.Stored:
		if s.gone = false; e.Topic == s.topic {
			s.home = t.spotOf(e)
		}
	case e.Kind == event.Sent:
		s.acked = s.acked || e.Status == event.StatusSendOK
	case e.Kind == event.Lost && e.Result == event.ResultGone:
		at := t.spotOf(e)
		s.gone = s.gone || at == s.home || s.home == spot{} && at == s.parked
	}
	if is := s.acked && s.gone; is && !was {
		t.harm(AckedLost, e, 1)
	} else if was && !is {
		t.harm(AckedLost, e, -1)
	}
}

// Milestones lists the latest events that are about nodes and queues rather than traffic. Do not change it.
func (h *history) Milestones() []event.Event { return h.milestones }

// Harm tells how much of a trouble a group has had.
func (h *history) Harm(trouble Trouble, group string) Harm { return h.harms[harmKey{trouble, group}] }

// Changed is when a node, group or topic was last started, stopped, added or set.
func (h *history) Changed(name string) int64 { return h.changed[name] }

// Released is when a member of a group last gave a queue up.
func (h *history) Released(group string, queue view.QueueID) int64 {
	return h.released[groupQueue{group, queue}]
}

// Dossier is what is known of one message.
type Dossier struct {
	view.Message
	Topic string
	Steps []event.Event
	// Partial says that some steps are no longer kept. Home and Parked still tell where its latest copies went.
	Partial      bool
	Home, Parked Place
	Gone         bool
	// Restored says that it is from before a restart, of which only its records tell.
	Restored bool
	Gap      Gap
}

// Dossier returns what is known of the message with an ordinal.
func (t *Tracker) Dossier(ordinal int) (Dossier, bool) {
	s := t.find(ordinal)
	if s == nil {
		return Dossier{}, false
	}
	steps, omitted := t.journey(s)
	d := Dossier{Message: s.Message, Topic: s.topic, Steps: steps, Partial: omitted > 0, Home: t.place(s.home), Parked: t.place(s.parked), Gone: s.gone, Restored: s.restored}
	if j := s.journal(); j != nil && j.gap != nil {
		d.Gap = *j.gap
	}
	return d, true
}
