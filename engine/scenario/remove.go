package scenario

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/decode"
)

func (t *topology) remove(n *decode.Node, c Remove) {
	switch {
	case c.Topic != "":
		if t.checkField(n, kindTopic, append(t.names(kindTopic), t.sentTo...)) {
			t.Topics = slices.DeleteFunc(t.Topics, func(topic Topic) bool { return topic.Name == c.Topic })
		}
	case c.Group != "":
		if t.checkExists(n, kindGroup) {
			t.Groups = slices.DeleteFunc(t.Groups, func(g Group) bool { return g.Name == c.Group })
		}
	case t.checkField(n, "node", t.names(nodeKinds...)):
		t.removeNode(n.Near("node"), c)
	}
}

func (t *topology) removeNode(n *decode.Node, c Remove) {
	switch kind := t.kindOf(c.Node); kind {
	case kindProducer:
		t.Producers = slices.DeleteFunc(t.Producers, func(p Producer) bool { return p.Name == c.Node })
	case kindMember:
		for i, g := range t.Groups {
			t.Groups[i].Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Name == c.Node })
		}
	case kindBroker:
		if len(t.Brokers) == 1 {
			t.Fail(n, "no-broker")
			return
		}
		t.Brokers = slices.DeleteFunc(t.Brokers, func(b Broker) bool { return b.Name == c.Node })
		t.Topics = slices.DeleteFunc(t.Topics, func(topic Topic) bool { return slices.Equal(topic.Brokers, []string{c.Node}) })
		for i, topic := range t.Topics {
			t.Topics[i].Brokers = slices.DeleteFunc(topic.Brokers, func(name string) bool { return name == c.Node })
		}
	default:
		t.Fail(n, "wrong-node", c.Op(), c.Node, kind)
	}
}
