package consumer

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/app"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// The tests of this package run one member, c1 of group G, against a scripted server, so that what they see is the client's
// doing alone. A packet takes 1 ms each way. The rules that they name are in docs/rules.

const (
	second = sim.Second
	minute = sim.Minute
	// settled is a time by which a new member holds its queues and has pulled once.
	settled = 2 * second
)

// orders is the only queue of the only topic.
var orders = protocol.QueueID{Broker: "b", Topic: "orders"}

// lab is the member, and the server that plays both its name server and its broker.
type lab struct {
	*testing.T
	env    *sim.Env
	member *Push
	port   *network.Port
	events []event.Event

	requests  []request[protocol.Request]
	records   []*message.Record // of orders
	clientIDs []string
	offset    protocol.Reply // the answer to a query for the group's offset
	// answers replaces the server's reply to a kind of request.
	answers map[string]protocol.Reply
	// refuseSendBacks spares the copy, which is a request of the same kind.
	refuseSendBacks bool
}

// request is one that reached the server.
type request[T any] struct {
	sentAt int64
	from   protocol.Peer
	body   T
}

// newLab takes the group's settings as YAML. The member is not yet started.
func newLab(t *testing.T, settings string) *lab {
	t.Helper()
	s, err := scenario.Parse([]byte("topics: [orders]\ngroups: [{name: G, members: [c1], " + settings + "}]"))
	if err != nil {
		t.Fatal(err)
	}
	l := &lab{T: t, clientIDs: []string{"c1"}, offset: protocol.Reply{Body: protocol.StoredOffset{}}, answers: map[string]protocol.Reply{}}
	l.env = sim.NewEnv(1, func(e event.Event) event.ID {
		l.events = append(l.events, e)
		return event.ID(len(l.events))
	})
	net := network.New(l.env)
	net.Attach(protocol.NameServer, l)
	l.port = net.Attach("b", l)
	l.member = NewPush(l.env, net, app.New(l.env, s.App), s.Groups[0], s.Groups[0].Members[0])
	return l
}

// start runs a member that subscribes to orders, where so many messages wait, with the keys m0, m1 and so on.
func start(t *testing.T, messages int, settings string) *lab {
	t.Helper()
	l := newLab(t, "subscribe: orders, "+settings)
	for range messages {
		l.store("")
	}
	l.member.Start()
	return l
}

func (l *lab) store(tag string) {
	n := len(l.records)
	properties := message.Properties{{Name: message.Keys, Value: fmt.Sprint("m", n)}, {Name: message.Tags, Value: tag}}
	m := message.Message{Ordinal: n + 1, Topic: orders.Topic, Body: []byte("x"), Properties: properties}
	l.records = append(l.records, &message.Record{Message: m, Broker: "b", Offset: int64(n), Position: int64(100 * n)})
}

func (l *lab) runUntil(t int64) *lab {
	for more := true; more; {
		more = l.env.RunNext(t)
	}
	l.env.MoveTo(t)
	return l
}

// changeMembers changes the group's list, and tells the member as a broker does.
func (l *lab) changeMembers(clientIDs ...string) {
	l.clientIDs = clientIDs
	l.port.Oneway("c1", protocol.ConsumersChanged{}, nil)
}

func (l *lab) Closed(protocol.Peer) {}

func (l *lab) Serve(from protocol.Peer, body protocol.Request, reply func(protocol.Reply)) {
	l.requests = append(l.requests, request[protocol.Request]{l.env.Now() - 1, from, body})
	if answer, scripted := l.answers[body.Kind()]; scripted {
		reply(answer)
		return
	}
	switch body := body.(type) {
	case protocol.GetRoute:
		oneQueue := scenario.TopicSettings{ReadQueueNums: 1, WriteQueueNums: 1, Perm: 6}
		reply(protocol.Reply{Body: protocol.Route{{Broker: "b", Master: protocol.Replica{Node: "b", Registered: true}, TopicSettings: oneQueue}}})
	case protocol.ListConsumers:
		reply(protocol.Reply{Body: l.clientIDs})
	case protocol.QueryOffset:
		reply(l.offset)
	case protocol.SearchOffset:
		reply(protocol.Reply{Body: int64(len(l.records))})
	case protocol.Lock:
		reply(protocol.Reply{Body: body.Queues})
	case protocol.SendBack:
		if l.refuseSendBacks {
			reply(protocol.Reply{Code: protocol.SystemError})
		} else {
			reply(protocol.Reply{})
		}
	case *protocol.Send:
		reply(protocol.Reply{Body: &protocol.SendResult{Records: []*message.Record{{Message: body.Messages[0]}}}})
	case *protocol.Pull:
		l.pull(body, reply)
	default:
		reply(protocol.Reply{})
	}
}

// pull filters nothing, and holds an empty pull for 15 s.
func (l *lab) pull(p *protocol.Pull, reply func(protocol.Reply)) {
	end := int64(len(l.records))
	if p.QueueID != orders || p.Offset >= end {
		l.env.After(15*second, func() {
			reply(protocol.Reply{Code: protocol.PullNotFound, Body: &protocol.PullResult{Next: p.Offset, Max: p.Offset}})
		})
		return
	}
	next := min(end, p.Offset+int64(p.MaxMessages))
	reply(protocol.Reply{Body: &protocol.PullResult{Records: l.records[p.Offset:next], Next: next, Max: end}})
}

// sent lists the requests of one type.
func sent[T protocol.Request](l *lab) (found []request[T]) {
	for _, r := range l.requests {
		if body, is := r.body.(T); is {
			found = append(found, request[T]{r.sentAt, r.from, body})
		}
	}
	return found
}

// pulls lists those of one topic.
func (l *lab) pulls(topic string) (found []request[*protocol.Pull]) {
	for _, r := range sent[*protocol.Pull](l) {
		if r.body.Topic == topic {
			found = append(found, r)
		}
	}
	return found
}

// reports lists the offsets that were reported for orders.
func (l *lab) reports() (found []request[int64]) {
	for _, r := range sent[protocol.UpdateOffset](l) {
		if r.body.QueueID == orders {
			found = append(found, request[int64]{sentAt: r.sentAt, body: r.body.Offset})
		}
	}
	return found
}

func (l *lab) happened(kind event.Kind) (found []event.Event) {
	for _, e := range l.events {
		if e.Kind == kind && e.Topic == orders.Topic {
			found = append(found, e)
		}
	}
	return found
}

func (l *lab) keys(kind event.Kind) (keys []string) {
	for _, e := range l.happened(kind) {
		keys = append(keys, e.Key)
	}
	return keys
}

func (l *lab) ownOffset() int64 {
	offset, _ := l.member.Offset(orders)
	return offset
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// about allows for the few hops that a rule's own figure leaves out.
func about(t testing.TB, what string, got, want int64) {
	t.Helper()
	if got < want || got > want+10 {
		t.Fatalf("%s: got %d ms, want %d and at most 10 more", what, got, want)
	}
}
