package network

import (
	"reflect"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/view"
)

// The codes that the Java client makes itself [CODE-3], and its default time for a send [SEND-2].
const (
	cannotConnect  = 10001
	brokerTimedOut = 10002
	sendMsgTimeout = 3000
)

// node notes what reaches it, and answers at once unless it holds.
type node struct {
	*Port
	holds  bool
	served []protocol.Request
	closed []string
}

func (n *node) Serve(_ protocol.Peer, request protocol.Request, reply func(protocol.Reply)) {
	n.served = append(n.served, request)
	if !n.holds {
		reply(protocol.Reply{})
	}
}

func (n *node) Closed(peer protocol.Peer) { n.closed = append(n.closed, peer.Name()) }

// lab is a client and a broker on a network.
type lab struct {
	*Network
	client, broker *node
	events         []event.Event
	outcomes       []outcome
}

// outcome is how and when a call ended.
type outcome struct {
	code int
	at   int64
}

func newLab() *lab {
	l := &lab{}
	l.Network = New(sim.NewEnv(1, func(e event.Event) event.ID {
		l.events = append(l.events, e)
		return event.ID(len(l.events))
	}))
	l.client, l.broker = l.attach("client"), l.attach("broker")
	return l
}

func (l *lab) attach(name string) *node {
	n := &node{}
	n.Port = l.Attach(name, n)
	return n
}

func (l *lab) call(request protocol.Request) {
	l.client.Call("broker", request, sendMsgTimeout, func(reply protocol.Reply) {
		l.outcomes = append(l.outcomes, outcome{reply.Code, l.env.Now()})
	})
}

func (l *lab) runUntil(t int64) *lab {
	for more := true; more; {
		more = l.env.RunNext(t)
	}
	l.env.MoveTo(t)
	return l
}

func (l *lab) finish() *lab { return l.runUntil(l.env.Now() + sim.Minute) }

func (l *lab) waits() (waits []view.Wait) {
	l.Waits(func(wait view.Wait) { waits = append(waits, wait) })
	return waits
}

func send(ordinal int) *protocol.Send {
	return &protocol.Send{Messages: []message.Message{{Ordinal: ordinal, Topic: "orders"}}}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestAHopTakes1msUnlessItsLinkIsSlow(t *testing.T) {
	l := newLab()
	l.call(send(1))
	same(t, "in flight", l.InFlight(), true)
	l.runUntil(100).Impose(view.Fault{Kind: Latency, Node: "broker", Amount: 40})
	l.call(send(2))
	same(t, "outcomes", l.finish().outcomes, []outcome{{0, 2}, {0, 180}})
	same(t, "in flight at the end", l.InFlight(), false)
}

func TestAPacketNeverOvertakesAnotherOnItsLink(t *testing.T) {
	l := newLab()
	l.Impose(view.Fault{Kind: Latency, Amount: 500})
	l.call(send(1))
	l.Heal("")
	l.call(send(2))
	same(t, "served", l.finish().broker.served, []protocol.Request{send(1), send(2)})
}

func TestCODE3_ADeadProcessRefusesAtOnce(t *testing.T) {
	l := newLab()
	l.broker.Close(false)
	l.call(send(1))
	same(t, "outcomes", l.finish().outcomes, []outcome{{cannotConnect, 2}})
}

func TestSEND2_SilenceUsesUpTheWholeTimeout(t *testing.T) {
	for name, silence := range map[string]func(*lab){
		"a host without power":       func(l *lab) { l.broker.Close(true) },
		"a partition":                func(l *lab) { l.Impose(view.Fault{Kind: Partition, Node: "broker"}) },
		"a broker that never speaks": func(l *lab) { l.broker.holds = true },
		"a reply that comes late":    func(l *lab) { l.Impose(view.Fault{Kind: Latency, Amount: 2000}) },
	} {
		l := newLab()
		silence(l)
		l.call(send(1))
		// The client retries unless more than the budget has gone, so the call must end after it, and not at it.
		same(t, name, l.finish().outcomes, []outcome{{brokerTimedOut, sendMsgTimeout + 1}})
	}
}

func TestSEND13_ALostReplyLeavesTheRequestServed(t *testing.T) {
	for reply, served := range map[bool]int{false: 0, true: 1} {
		l := newLab()
		l.Impose(view.Fault{Kind: Drop, Request: "send", Reply: reply, Amount: 1})
		l.call(send(7))
		same(t, "what the sender sees, either way", l.finish().outcomes[0].code, brokerTimedOut)
		same(t, "served", len(l.broker.served), served)
		same(t, "the message whose packet was lost", l.events[0].Message, 7)
	}
}

func TestSEND1_AOnewayRequestWaitsForNothing(t *testing.T) {
	l := newLab()
	l.client.Oneway("broker", send(1), nil)
	same(t, "served", len(l.runUntil(1).broker.served), 1)
	same(t, "timers left for a reply or a timeout", l.env.Timers(), 0)
}

func TestREBAL10_AKilledProcessClosesItsConnections(t *testing.T) {
	l := newLab()
	l.broker.holds = true
	l.call(&protocol.Pull{})
	l.runUntil(100).broker.Close(false)
	same(t, "the held call", l.finish().outcomes, []outcome{{cannotConnect, 101}})
	same(t, "closed", l.client.closed, []string{"broker"})
}

func TestREBAL11_NobodyLearnsOfADeathInSilence(t *testing.T) {
	dark := newLab()
	dark.client.Close(true)
	same(t, "after a loss of power", dark.finish().broker.closed, nil)

	cut := newLab()
	cut.Impose(view.Fault{Kind: Partition, Node: "client", Peer: "broker"})
	other := cut.attach("other")
	cut.client.Close(false)
	same(t, "behind a partition", cut.finish().broker.closed, nil)
	same(t, "on a link that is whole", other.closed, []string{"client"})
}

func TestAReplyDoesNotReachTheNextProcessOfAName(t *testing.T) {
	l := newLab()
	l.call(send(1))
	l.client.Close(false)
	l.attach("client")
	same(t, "outcomes", l.finish().outcomes, nil)
	same(t, "served all the same", len(l.broker.served), 1)
}

func TestDropsAddUpAndTakeOnlyTheirKind(t *testing.T) {
	l := newLab()
	for range 2 {
		l.Impose(view.Fault{Kind: Drop, Request: "send", Amount: 1})
	}
	for _, request := range []protocol.Request{protocol.Heartbeat{}, send(1), send(2), send(3)} {
		l.call(request)
	}
	same(t, "served", l.finish().broker.served, []protocol.Request{protocol.Heartbeat{}, send(3)})
	same(t, "faults left", len(l.Faults()), 0)
}

func TestAnEmptyPullReplyDoesNotUseUpADrop(t *testing.T) {
	l := newLab()
	l.Impose(view.Fault{Kind: Drop, Request: "pull", Reply: true, Amount: 1})
	l.call(&protocol.Pull{})
	same(t, "outcomes", l.finish().outcomes, []outcome{{0, 2}})
	same(t, "faults left", len(l.Faults()), 1)
}

func TestLossTakesItsShareAndTheSamePacketsInEachRun(t *testing.T) {
	run := func() []protocol.Request {
		l := newLab()
		l.Impose(view.Fault{Kind: Loss, Amount: 30})
		for i := range 1000 {
			l.client.Oneway("broker", send(i+1), nil)
		}
		return l.finish().broker.served
	}
	served := run()
	if len(served) < 650 || len(served) > 750 { // over three standard deviations from 700
		t.Errorf("%d of 1000 passed a loss of 30 %%", len(served))
	}
	same(t, "the second run", run(), served)
}

func TestHealingANodeLeavesTheFaultsOfOthers(t *testing.T) {
	l := newLab()
	others := view.Fault{Kind: Partition, Node: "other"}
	l.Impose(view.Fault{Kind: Partition, Node: "client", Peer: "broker"})
	l.Impose(others)
	l.Heal("broker")
	same(t, "faults", l.Faults(), []view.Fault{others})
	same(t, "reaches", l.client.Reaches("broker"), true)
}

func TestRoutineTrafficIsLostWithoutAnEvent(t *testing.T) {
	l := newLab()
	l.Impose(view.Fault{Kind: Partition, Node: "broker"})
	l.call(protocol.Heartbeat{})
	same(t, "events for a heartbeat", len(l.events), 0)
	l.call(send(1))
	same(t, "events for a message", len(l.events), 1)
}

func TestASlowMessageAndALostReplyAreWaits(t *testing.T) {
	l := newLab()
	label := view.Message{Ordinal: 1}
	l.Impose(view.Fault{Kind: Latency, Amount: 500})
	l.Impose(view.Fault{Kind: Drop, Request: "send", Reply: true, Amount: 1})
	l.call(send(1))
	same(t, "on its way", l.waits(), []view.Wait{{Kind: view.WaitNetwork, Node: "client", Subject: "broker", Message: label, Due: 500}})
	same(t, "once the reply is lost", l.runUntil(600).waits(), []view.Wait{{Kind: view.WaitTimeout, Node: "client", Subject: "broker", Message: label, Due: sendMsgTimeout + 1}})
	same(t, "at the end", l.finish().waits(), nil)
}

func TestARealPeerPassesTheFaultsButTakesNoTime(t *testing.T) {
	l := newLab()
	l.AdmitReal(&sim.Clock{})
	program, replies := l.AttachReal("program", &node{}), 0
	count := func(protocol.Reply) { replies++ }
	l.Impose(view.Fault{Kind: Drop, Request: "send", Amount: 1})
	same(t, "the first arrived", program.Ask("broker", send(1), count), false)
	same(t, "the second arrived", program.Ask("broker", send(2), count), true)
	same(t, "replies before the clock has run", replies, 1)
}
