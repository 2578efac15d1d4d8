package producer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// inbox is a node that only notes the requests that reach it.
type inbox []protocol.Request

func (in *inbox) Serve(_ protocol.Peer, request protocol.Request, _ func(protocol.Reply)) {
	*in = append(*in, request)
}

func (in *inbox) Closed(protocol.Peer) {}

// RocketMQ's ClientRemotingProcessor#checkTransactionState takes the address to answer from the connection.
func TestTX5_ACheckIsAnsweredToTheNodeThatAskedEvenWithNoRoute(t *testing.T) {
	env := sim.NewEnv(1, func(event.Event) event.ID { return 0 })
	net := network.New(env)
	committed := Transactions{1: {Transaction: &scenario.Transaction{}, outcome: event.ResultCommit}}
	New(env, net, scenario.Producer{Name: "shop"}, 0, committed, nil).Start()

	var got inbox
	half := &message.Record{Message: message.Message{Ordinal: 1}, Broker: "broker-a"}
	net.Attach("broker-a", &got).Oneway("shop", protocol.CheckTransaction{Half: half}, nil)
	for more := true; more; {
		more = env.RunNext(sim.Second)
	}

	want := protocol.EndTransaction{Half: half, Verdict: event.ResultCommit, FromCheck: true}
	if len(got) != 1 || got[0] != want {
		t.Fatalf("the broker got %+v, want %+v", got, want)
	}
}
