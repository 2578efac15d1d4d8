package broker

import (
	"cmp"
	"slices"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// A "push" consumer really pulls. The broker holds a pull that finds nothing, and answers it the moment that a matching record
// arrives, which feels like a push and spares the consumer from asking again and again. A sweep every 5 s ends the holds that are
// 15 s old, so an idle pull returns after 15 to 20 s (PULL-3).
const (
	holdTime      = 15 * sim.Second
	sweepInterval = 5 * sim.Second
)

// heldQueue is the empty pulls that wait on one queue.
type heldQueue struct {
	pulls  []*heldPull
	listed bool // in the server's held
}

type heldPull struct {
	pull
	filter protocol.Subscription // as it was on arrival
	server *server
	on     *heldQueue
	sweep  *sim.Timer
	// passed is the first record that arrived and did not match; the next sweep reads past it.
	passed *message.Record
}

func (s *server) heldOn(topic string, queue int) *heldQueue {
	on := s.heldByQueue.Of(topic, queue)
	if !on.listed {
		on.listed = true
		s.held = append(s.held, on)
	}
	return on
}

func (s *server) hold(p *pull, filter *protocol.Subscription) {
	on := s.heldOn(p.Topic, p.Queue)
	h := &heldPull{pull: *p, filter: *filter, server: s, on: on}
	on.pulls = append(on.pulls, h)
	s.Because(0)
	s.sweepAfter(h, p.from.Time().Now()+cmp.Or(p.HoldFor, holdTime)-1)
}

func (s *server) sweepAfter(h *heldPull, t int64) {
	h.sweep.Cancel()
	h.sweep = h.from.Time().At(sim.TickAfter(t, 0, sweepInterval), h.expire)
}

// expire is the sweep that ends the hold.
func (h *heldPull) expire() {
	if !h.server.Ended() {
		h.server.wake(h.on, func(other *heldPull) bool { return other == h })
	}
}

// wakePulls answers at once the held pulls that a new record matches (PULL-3). A record that does not match wakes nobody, so the
// group's offset passes it only after the next sweep.
func (s *server) wakePulls(r *message.Record) {
	s.wake(s.heldOn(r.Topic, r.Queue), func(h *heldPull) bool {
		if r.Offset < h.Offset {
			return false
		}
		wanted := matches(&h.filter, r)
		if !wanted && h.passed == nil {
			h.passed = r
			s.sweepAfter(h, h.from.Time().Now())
		}
		return wanted
	})
}

func (s *server) wakeGroup(key offsetKey) {
	s.wake(s.heldOn(key.topic, key.queue), func(h *heldPull) bool { return h.Group == key.group })
}

// wake runs the chosen pulls once more, with no second hold.
func (s *server) wake(on *heldQueue, chosen func(*heldPull) bool) {
	on.pulls = slices.DeleteFunc(on.pulls, func(h *heldPull) bool {
		if !chosen(h) {
			return false
		}
		h.sweep.Cancel()
		s.pullAgain(&h.pull)
		return true
	})
}

func (s *server) forgetPulls(peer protocol.Peer) {
	for _, on := range s.held {
		on.pulls = slices.DeleteFunc(on.pulls, func(h *heldPull) bool {
			if h.from == peer {
				h.sweep.Cancel()
			}
			return h.from == peer
		})
	}
}
