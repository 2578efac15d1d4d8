package engine

import (
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/network"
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
		about = event.Event{Node: c.Node, Detail: c.Kind, Result: event.ResultRequest, Count: int64(max(c.Count, 1))}
		if c.Reply {
			about.Result = event.ResultReply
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
