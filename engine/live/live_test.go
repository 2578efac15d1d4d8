package live_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/scenario"
)

const (
	epoch    = 1_800_000_000_000 // the wall time at which each test begins
	noAnswer = -1
)

// lab is a world with real clients, whose two clocks move only when told.
type lab struct {
	*testing.T
	*live.Broker
	world *engine.World
}

func open(t *testing.T, memory int64) lab {
	t.Helper()
	return openWith(t, live.Options{Memory: memory})
}

func openWith(t *testing.T, options live.Options) lab {
	t.Helper()
	options.Wall = epoch
	s, err := scenario.Parse([]byte("topics: [{name: orders, queues: 1}]"))
	if err != nil {
		t.Fatal(err)
	}
	world, _ := engine.New(s)
	gateway, err := live.Open(world, options)
	if err != nil {
		t.Fatal(err)
	}
	return lab{t, gateway.Brokers()[0], world}
}

func (l lab) same(what string, got, want any) {
	l.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		l.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// try gives the code of a command's refusal, or nothing.
func (l lab) try(text string) string {
	l.Helper()
	command, err := scenario.ParseCommand([]byte(text))
	if err != nil {
		l.Fatal(err)
	}
	defer l.Settle()
	if refusal, is := errors.AsType[*scenario.Error](l.world.Do(command)); is {
		return refusal.Code
	}
	return ""
}

func (l lab) do(text string) {
	l.Helper()
	l.same(text, l.try(text), "")
}

func (l lab) wait(d time.Duration) {
	l.SetWall(l.Wall() + d.Milliseconds())
	l.Settle()
}

// call makes a request. Its reply is filled in when it comes.
func (l lab) call(request func(answer func(live.Reply))) *live.Reply {
	reply := &live.Reply{Code: noAnswer}
	request(func(r live.Reply) { *reply = r })
	l.Settle()
	return reply
}

// journey lists the kinds of a message's events, with a question mark on those that are inferred.
func (l lab) journey(ordinal int) string {
	journey, _ := l.world.Journey(ordinal)
	var kinds []string
	for _, e := range journey.Steps {
		kinds = append(kinds, string(e.Kind)+map[bool]string{true: "?"}[e.Inferred])
	}
	return strings.Join(kinds, " ")
}

func (l lab) why(key string) (codes []string) {
	why := l.world.Why(key)
	for _, answer := range why.Groups {
		why.Findings = append(why.Findings, answer.Findings...)
	}
	for _, f := range why.Findings {
		codes = append(codes, f.Code)
	}
	return codes
}

func (l lab) count(kind event.Kind) (n int) {
	for _, e := range l.world.Events(0) {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// program is one connection, with a producer of the group shop and a member of billing.
type program struct {
	lab
	conn       *live.Conn
	id         string
	rebalances int
	checks     []*live.Record
}

func (p *program) ConsumersChanged(string)            { p.rebalances++ }
func (p *program) CheckTransaction(half *live.Record) { p.checks = append(p.checks, half) }

func (l lab) connect(id string) *program {
	p := &program{lab: l, id: id}
	p.conn = l.Connect(p)
	return p
}

func (p *program) subscribe(topic, expression string) *program {
	p.Helper()
	consumer := live.Consumer{Group: "billing", Subscriptions: []live.Subscription{
		{Subscription: scenario.Subscription{Topic: topic, Expression: expression}, Version: p.Wall()},
		{Subscription: scenario.Subscription{Topic: "%RETRY%billing", Expression: "*"}},
	}}
	p.same("the heartbeat", p.call(func(answer func(live.Reply)) {
		p.conn.Heartbeat(live.Heartbeat{ClientID: p.id, Consumers: []live.Consumer{consumer}}, answer)
	}).Code, 0)
	p.call(func(answer func(live.Reply)) { p.conn.QueryOffset("billing", topic, 0, true, answer) }) // as on taking a queue
	return p
}

// send takes further properties as names and values. The key is the msgId too.
func (p *program) send(topic, key string, properties ...string) *live.Reply {
	m := live.Message{Topic: topic, Body: make([]byte, 1000), Origin: &live.Origin{}}
	properties = append(properties, "KEYS", key, "UNIQ_KEY", key)
	for i := 0; i < len(properties); i += 2 {
		m.Properties = append(m.Properties, live.Property{Name: properties[i], Value: properties[i+1]})
	}
	return p.call(func(answer func(live.Reply)) {
		p.conn.Send(live.Send{ProducerGroup: "shop", DefaultQueues: 1, Messages: []live.Message{m}}, answer)
	})
}

func (p *program) pull(topic string, offset int64) *live.Reply {
	return p.call(func(answer func(live.Reply)) {
		p.conn.Pull(live.Pull{Group: "billing", Topic: topic, Offset: offset, MaxMessages: 32, HoldFor: 15_000}, answer)
	})
}

func (p *program) commit(topic string, offset int64) {
	p.call(func(answer func(live.Reply)) { p.conn.UpdateOffset("billing", topic, 0, offset, answer) })
}

func (p *program) sendBack(r *live.Record) *live.Reply {
	return p.call(func(answer func(live.Reply)) { p.conn.SendBack("billing", r.Position, 0, nil, answer) })
}

func records(reply *live.Reply) []*live.Record {
	result, _ := reply.Body.(live.PullResult)
	return result.Records
}
