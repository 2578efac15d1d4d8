package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/scenario"
)

// reshapings are commands that change what a random scene is made of. Names are drawn for the words in angle brackets.
var reshapings = []string{
	"remove, topic: T", "remove, group: <group>", "remove, node: <node>", "remove, node: <broker>",
	"add, topic: T, queues: 2", "add, group: <group>, subscribe: T", "add, group: <group>, member: <member>",
	"add, broker: <broker>, slave: true", "add, producer: shop",
	"set, topic: T, queues: 1", "set, topic: T, perm: 2", "set, topic: T, readQueueNums: 1, writeQueueNums: 3",
	"set, group: <group>, subscribe: U", "set, node: <member>, listener: orderly", "set, node: <member>, messageModel: BROADCASTING",
	"set, node: <broker>, messageDelayLevel: 1s, mappedFileSizeCommitLog: 512, fileReservedTime: 0, deleteWhen: 0",
	"set, node: <broker>, enablePropertyFilter: false, slaveReadEnable: true, pageCacheBytes: 0",
	"reset-offset, group: <group>, topic: T, to: first", "reset-offset, group: <group>, topic: T, to: last",
	"resend, group: <group>", "find, topic: T, key: k0-1", "drain, node: <member>", "start, node: <node>", "disk-loss, node: <node>",
	"send, topic: T, key: k0-1, tag: bad, count: 3", "send, topic: U, key: k0-1", `send, topic: "%RETRY%<group>", key: k0-1`, `send, topic: "%DLQ%<group>"`,
}

// reshape plays a random scene, and now and then gives it a command, which may be refused, and calls look.
func reshape(r *run, seed uint64, look func()) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	for range 30 {
		r.until(r.Now() + g.Int64N(1<<g.IntN(15)))
		broker, member := g.pick("b0", "b1"), g.pick("G0-0", "G0-1", "G1-0")
		words := strings.NewReplacer("<group>", g.pick("G0", "G1"), "<broker>", broker, "<member>", member, "<node>", g.pick(broker, broker+"-s", member, "shop"))
		text := "{op: " + words.Replace(g.pick(reshapings...)) + "}"
		command, err := scenario.ParseCommand([]byte(text))
		if err != nil {
			r.t.Fatalf("%s: %v", text, err)
		}
		_ = r.Do(command)
		look()
	}
	r.until(r.Now() + 200_000)
	look()
}

func TestAWorldCanBeLookedAtHoweverItIsReshaped(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*scenes/4; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := start(t, randomScene(seed))
			reshape(r, seed, func() {
				r.View()
				r.Series()
				r.Warnings()
				for ordinal := 1; ordinal < 20; ordinal += 3 {
					r.Journey(ordinal)
					r.Why(fmt.Sprint("#", ordinal))
				}
				r.Why("k0-1")
			})
			unseen := start(t, randomScene(seed))
			reshape(unseen, seed, func() {})
			same(t, "the events are those of a run that nobody looked at", slices.Equal(r.events, unseen.events), true)
		})
	}
}
