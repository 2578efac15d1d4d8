package network

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/view"
)

var refused = protocol.Reply{Code: protocol.CannotConnect, Remark: "the connection was refused or closed"}

// call is a request whose sender waits for the reply.
type call struct {
	from    *Port
	to      string
	request protocol.Request
	done    func(protocol.Reply)
	bears   *message.Message
	set     *callSet
	index   int // in set

	far          *Port                // that serves it
	serve        func(protocol.Reply) // served, bound once
	replied      bool                 // the handler is done with it, so it can be reused
	reply        protocol.Reply
	timeout, hop sim.Timer
}

// The three things that can happen to a call, as the tasks of its timers.
type (
	arrival    call
	homecoming call
	timeout    call
)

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
	c := p.net.spare.Take()
	if c.serve == nil {
		c.serve = c.served
	}
	c.from, c.to, c.request, c.done, c.bears, c.replied = p, to, request, done, carried(request), false
	// A wait ends just after its timeout, so that no time is left of a budget that it took whole (SEND-2).
	p.net.env.Set(&c.timeout, p.net.env.Now()+within+1, (*timeout)(c))
	if p.net.transmit(packet{link{p.name, to}, request.Kind(), false, c.bears}, &c.hop, (*arrival)(c)) {
		p.net.rows += rowsOf(request)
	} else {
		c.doom()
	}
}

func (t *timeout) Run() {
	(*call)(t).end(protocol.Reply{Code: protocol.TimedOut, Remark: "no reply came in time"})
}

func (a *arrival) Run() {
	c := (*call)(a)
	c.from.net.inFlight--
	c.from.net.rows -= rowsOf(c.request)
	switch c.far = c.from.net.ports[c.to]; {
	case c.far != nil && c.far.silent:
		c.doom()
	case c.far == nil || c.far.closed:
		c.answer(refused)
	default:
		c.moveTo(&c.far.serving)
		c.far.handler.Serve(c.from, c.request, c.serve)
	}
}

func (c *call) served(reply protocol.Reply) {
	if !c.far.closed {
		c.replied = true
		c.answer(reply)
	}
}

func (h *homecoming) Run() {
	c, net := (*call)(h), h.from.net
	net.inFlight--
	if c.end(c.reply); c.replied {
		net.spare.Give(c)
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
	c.reply = reply
	if !c.from.net.transmit(packet{link{c.to, c.from.name}, c.request.Kind(), true, c.bears}, &c.hop, (*homecoming)(c)) {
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
