package web

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/scenario"
)

// A program holds the first sends of a scene, up to this many messages and bytes.
const (
	maxProgramMessages = 30
	maxProgramBytes    = 64 << 10
)

// program is what static/js/code writes out as Java or Go. The writing is done there, and loaded on demand,
// because it would add 35 kB to every download of the WASM.
type program struct {
	RocketMQ        scenario.Profile
	Topics          []scenario.Topic
	Producers       []scenario.Producer
	Consumers       []programConsumer
	Calls           []scenario.Call
	Cut             bool // later calls are left out
	DefaultProducer scenario.ProducerSettings
	DefaultConsumer scenario.ConsumerSettings

	messages, bytes int
}

// programConsumer is the running members of a group that have the same settings.
type programConsumer struct {
	Group    string
	Members  []string
	Settings scenario.ConsumerSettings
}

// program is the scene as it stands, with its script's sends and those given so far, as JSON.
func (r *Room) program() string {
	s := r.world.Scenario()
	p := &program{
		RocketMQ: s.RocketMQ, Topics: s.Topics, Producers: s.Producers,
		DefaultProducer: scenario.DefaultProducer(), DefaultConsumer: scenario.DefaultConsumer(),
	}
	for _, group := range r.world.View().Groups {
		for _, m := range group.Members {
			if m.Status == "up" {
				p.addMember(group.Name, m.Name, m.Settings)
			}
		}
	}
	for _, line := range s.Script {
		p.addSends(line.Command)
	}
	for _, timed := range r.player.Commands()[:r.player.Position().Applied] {
		p.addSends(timed.Command)
	}
	return string(mustJSON(p))
}

func (p *program) addMember(group, name string, settings scenario.ConsumerSettings) {
	for i := range p.Consumers {
		if c := &p.Consumers[i]; c.Group == group && reflect.DeepEqual(c.Settings, settings) {
			c.Members = append(c.Members, name)
			return
		}
	}
	p.Consumers = append(p.Consumers, programConsumer{group, []string{name}, settings})
}

func (p *program) addSends(command scenario.Command) {
	switch c := command.(type) {
	case scenario.Send:
		for i := 0; i < c.Calls() && !p.Cut; i++ {
			if call, err := c.Call(i); err == nil {
				p.addCall(call)
			}
		}
	case scenario.SendOrders:
		if len(c.Steps) == 0 {
			c.Steps = []string{"create", "pay", "complete"}
		}
		for i := 0; i < max(c.Count, 1)*len(c.Steps) && !p.Cut; i++ {
			key := strings.ReplaceAll(cmp.Or(c.Key, "order-{n}"), "{n}", strconv.Itoa(i/len(c.Steps)+1))
			step := c.Steps[i%len(c.Steps)]
			call := scenario.Call{Producer: c.Producer, Queue: -1, Messages: []scenario.Outgoing{{Topic: c.Topic, Key: key, Tag: step, Body: step + " " + key}}}
			if c.ByKey {
				call.ShardingKey = key
			}
			p.addCall(call)
		}
	}
}

func (p *program) addCall(call scenario.Call) {
	p.messages += len(call.Messages)
	if p.Cut = p.messages > maxProgramMessages; p.Cut {
		return
	}
	p.bytes += len(mustJSON(call))
	if p.Cut = p.bytes > maxProgramBytes; !p.Cut {
		p.Calls = append(p.Calls, call)
	}
}
