package engine

import (
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/app"
	"github.com/mqlab/mqlab/engine/internal/consumer"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// fault prepares a command that changes the network.
func (w *World) fault(command scenario.Command) action {
	var about event.Event
	var faults []view.Fault
	switch c := command.(type) {
	case scenario.Heal:
		return action{event.Event{Node: c.Node}, func() { w.net.Heal(c.Node) }}
	case scenario.Partition:
		about = event.Event{Node: c.Node, Peer: c.Peer}
		faults = []view.Fault{{Kind: network.Partition}}
	case scenario.Drop:
		about = event.Event{Node: c.Node, Detail: c.Kind, Result: "request", Count: int64(max(c.Count, 1))}
		if c.Reply {
			about.Result = "reply"
		}
		faults = []view.Fault{{Kind: network.Drop, Request: c.Kind, Reply: c.Reply, Amount: about.Count}}
	case scenario.Link:
		var details []string
		if c.Latency != nil {
			faults = append(faults, view.Fault{Kind: network.Latency, Amount: c.Latency.Milliseconds()})
			details = append(details, "latency: "+c.Latency.String())
		}
		if c.LossPercent != nil {
			faults = append(faults, view.Fault{Kind: network.Loss, Amount: int64(*c.LossPercent)})
			details = append(details, "lossPercent: "+strconv.Itoa(*c.LossPercent))
		}
		about = event.Event{Node: c.Node, Peer: c.Peer, Detail: strings.Join(details, ", ")}
	}
	return action{about, func() {
		for _, fault := range faults {
			fault.Node, fault.Peer = about.Node, about.Peer
			w.net.Impose(fault)
		}
	}}
}

// node is anything that can be started and ended.
type node interface {
	Up() bool
	Start()
}

func (w *World) node(name string) node {
	if m := w.members[name]; m != nil {
		return m
	}
	if n := w.brokerNode(name); n != nil {
		return n
	}
	if p := w.producer(name); p != nil {
		return p
	}
	return find(w.app.Services, func(s *app.Service) bool { return s.Name == name })
}

// stop ends a node and then calls then, which for a member that waits for its calls is later.
func stop(n node, how sim.Ending, then func()) {
	if m, ok := n.(*consumer.Member); ok {
		m.Stop(how, then)
		return
	}
	n.(interface{ Stop(sim.Ending) }).Stop(how)
	then()
}

func (w *World) lifecycle(c scenario.Lifecycle) (action, error) {
	n, how := w.node(c.Node), sim.Ending(c.Action)
	act := action{event.Event{Node: c.Node}, func() { stop(n, how, func() {}) }}
	switch {
	case c.Action == "start" && n.Up():
		return act, refuse("already-up", c.Node)
	case c.Action == "start" || c.Action == "restart" && !n.Up():
		act.run = n.Start
	case c.Action == "restart":
		act.run = func() { stop(n, sim.Stop, n.Start) }
	case !n.Up() && !how.Silent(): // a machine whose process is down can still lose its power or its disk
		return act, refuse("already-down", c.Node)
	}
	return act, nil
}
