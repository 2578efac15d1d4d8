package network

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/view"
)

var (
	refused  = protocol.Reply{Code: protocol.CannotConnect, Remark: "the connection was refused or closed"}
	timedOut = protocol.Reply{Code: protocol.TimedOut, Remark: "no reply came in time"}
)

// call is a request whose sender waits for the reply.
type call struct {
	from    *Port
	to      string
	request protocol.Request
	done    func(protocol.Reply)
	bears   *message.Message
	set     *callSet
	index   int // in set

	// hop carries the request, and then the reply.
	timeout, hop sim.Timer
}

// callSet is a set in a repeatable order, which a map's is not.
type callSet struct{ calls []*call }

type slowPacket struct {
	link
	bears *message.Message
	timer *sim.Timer
	due   int64 // a call's timer goes on to carry its reply
}

func (s slowPacket) landed() bool { return !s.timer.Pending() || s.timer.Due() != s.due }

// Call sends a request. done gets its reply, CannotConnect or TimedOut, unless this port closes first.
func (p *Port) Call(to string, request protocol.Request, within int64, done func(protocol.Reply)) {
	c := &call{from: p, to: to, request: request, done: done, bears: carried(request)}
	// A wait ends just after its timeout, so that no time is left of a budget that it took whole (SEND-2).
	p.net.env.Set(&c.timeout, p.net.env.Now()+within+1, sim.Func(func() { c.end(timedOut) }))
	if p.net.transmit(packet{link{p.name, to}, request.Kind(), false, c.bears}, &c.hop, p.net.landing(c.arrive)) {
		p.net.rows += rowsOf(request)
	} else {
		c.doom()
	}
}

// arrive hands the request to whatever process has the name by now.
func (c *call) arrive() {
	c.from.net.rows -= rowsOf(c.request)
	far := c.from.net.ports[c.to]
	switch {
	case far != nil && far.silent:
		c.doom()
	case far == nil || far.closed:
		c.answer(refused)
	default:
		c.moveTo(&far.serving)
		far.handler.Serve(c.from, c.request, func(reply protocol.Reply) {
			if !far.closed {
				c.answer(reply)
			}
		})
	}
}

// Oneway sends a request that has no reply. If it does not arrive, lost is called, if given: no real
// sender would know, so that is only for standing in for a periodic task that would send it again anyway.
func (p *Port) Oneway(to string, request protocol.Request, lost func()) {
	missed := func() {
		if lost != nil && !p.closed {
			lost()
		}
	}
	sent := p.net.transmit(packet{link{p.name, to}, request.Kind(), false, carried(request)}, new(sim.Timer), p.net.landing(func() {
		p.net.rows -= rowsOf(request)
		if far := p.net.ports[to]; far != nil && !far.closed {
			far.handler.Serve(p, request, func(protocol.Reply) {})
		} else {
			missed()
		}
	}))
	if sent {
		p.net.rows += rowsOf(request)
	} else {
		missed()
	}
}

func (c *call) answer(reply protocol.Reply) {
	c.moveTo(nil)
	if c.done == nil || c.from.closed || c.hop.Pending() {
		return
	}
	if borne := carried(reply.Body); borne != nil {
		c.bears = borne
	}
	arrive := c.from.net.landing(func() { c.end(reply) })
	if !c.from.net.transmit(packet{link{c.to, c.from.name}, c.request.Kind(), true, c.bears}, &c.hop, arrive) {
		c.doom()
	}
}

// doom leaves the call to its timeout, which now inherits the loss as its cause.
func (c *call) doom() {
	c.moveTo(&c.from.doomed)
	c.timeout.Blame()
}

func (c *call) end(reply protocol.Reply) {
	c.moveTo(nil)
	c.timeout.Cancel()
	if done := c.done; done != nil && !c.from.closed {
		c.done = nil
		done(reply)
	}
}

func (c *call) moveTo(set *callSet) {
	if old := c.set; old != nil {
		last := old.calls[len(old.calls)-1]
		old.calls[c.index], last.index = last, c.index
		old.calls = old.calls[:len(old.calls)-1]
		c.set = nil
	}
	if set != nil && c.timeout.Pending() {
		c.set, c.index = set, len(set.calls)
		set.calls = append(set.calls, c)
	}
}

// transmit puts a packet on its wire, unless a fault takes it.
func (n *Network) transmit(p packet, timer *sim.Timer, arrive sim.Task) bool {
	if n.loses(p) {
		return false
	}
	n.carry(p.link, timer, arrive)
	if p.bears != nil && timer.Due()-timer.Since() > 1 {
		if len(n.slow) == cap(n.slow) {
			n.slow = slices.Grow(slices.DeleteFunc(n.slow, slowPacket.landed), len(n.slow)/2+8)
		}
		n.slow = append(n.slow, slowPacket{p.link, p.bears, timer, timer.Due()})
	}
	return true
}

func carried(v any) *message.Message {
	if carrier, ok := v.(protocol.Carrier); ok {
		return carrier.Carries()
	}
	return nil
}

// Waits declares the replies that will not come, and the messages on slow links.
func (n *Network) Waits(declare sim.Waits) {
	for _, name := range n.names {
		port := n.ports[name]
		for i := 0; !port.closed && i < len(port.doomed.calls); i++ {
			c := port.doomed.calls[i]
			wait := view.Wait{Kind: view.WaitTimeout, Node: name, Subject: c.to, Minor: c.bears == nil}
			if c.bears != nil {
				wait.Message = c.bears.Label()
			}
			declare.For(&c.timeout, wait)
		}
	}
	for _, s := range n.slow {
		if !s.landed() {
			declare.For(s.timer, view.Wait{Kind: view.WaitNetwork, Node: s.from, Subject: s.to, Message: s.bears.Label()})
		}
	}
}
