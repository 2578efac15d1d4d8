package live

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mqlab/mqlab/engine/scenario"
)

// Apply is the scenario's Apply, with what real clients add to it: faults may name them, and little else may.
func (g *Gateway) Apply(command scenario.Command) error {
	var node, group string // that the command would change
	switch c := command.(type) {
	case scenario.Drop, scenario.Link, scenario.Partition, scenario.Heal:
		named := *g.world.Scenario
		named.Producers = slices.Clone(named.Producers)
		for _, p := range g.Producers() {
			named.Producers = append(named.Producers, scenario.Producer{Name: p.Name})
		}
		return named.Apply(command)
	case scenario.Add:
		if c.Broker != "" {
			return g.Refuse("one-broker")
		}
		node = cmp.Or(c.Producer, c.Member, c.Service)
	case scenario.Send, scenario.SendOrders:
		if g.makeRoom(forSend).Code != Success {
			return g.Refuse("live-full", strconv.FormatInt(g.memory.most>>20, 10))
		}
		send, _ := c.(scenario.Send)
		node = send.Producer
	case scenario.Lifecycle:
		node = c.Node
	case scenario.Set:
		if node = c.Node; !g.hasSimulated(c.Group) {
			group = c.Group
		}
	case scenario.Remove:
		if c.Node == g.BrokerName() {
			return g.Refuse("one-broker")
		}
		if m := g.world.Members[c.Node]; m == nil || m.Up() { // a real member that has left can be tidied away
			node = c.Node
		}
		group = c.Group
	}
	if g.isReal(node) {
		return g.Refuse("real-node", node)
	}
	if m := g.connectedMember(group); m != nil {
		return g.Refuse("real-node", m.name)
	}
	return g.world.Scenario.Apply(command)
}

// Refuse makes the error of one of the engine's refusals.
func (g *Gateway) Refuse(code string, args ...string) error { return g.world.Refuse(code, args...) }

func (g *Gateway) hasSimulated(name string) bool {
	group := g.group(name)
	return group != nil && slices.ContainsFunc(group.Members, func(m scenario.Member) bool { return !g.isReal(m.Name) })
}

// connectedMember is any real member of a group, or nil.
func (g *Gateway) connectedMember(group string) *member {
	for _, c := range g.conns {
		if m := c.member(group); m != nil {
			return m
		}
	}
	return nil
}
