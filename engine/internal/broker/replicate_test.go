package broker

import (
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/network"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

func (r *rig) onSlave(topic string) int64 { return r.Slave().store.Queue(topic, 0).Max() }

func (r *rig) slaveHasTopic(name string) bool {
	_, has := r.Slave().topic(name)
	return has
}

func TestHA4_RecordsReachTheSlaveAtOnceAndOffsetsWithinAMinute(t *testing.T) {
	for v4, interval := range map[bool]int64{false: minute, true: 10 * second} {
		r := setup{v4: v4, slave: true}.start(t)
		r.sendMany(3)
		r.commit(2)
		offset := func() int64 { return r.Slave().offsets()[keyOf("billing", orders)] }
		r.until(interval - second)
		r.want("records and offset before the copy", "3 0", r.onSlave("orders"), offset())
		r.until(interval + second)
		r.want("offset after it", "2", offset())
	}
}

func TestHA4_ATopicThatTheMasterCreatesReachesTheSlaveOnlyInAPacket(t *testing.T) {
	r := setup{slave: true}.start(t)
	r.net.Impose(view.Fault{Kind: network.Partition, Node: "a-s"})
	r.ask(r.newSend("fresh"))
	r.wait(2 * minute)
	r.want("while it is cut off", "false", r.slaveHasTopic("fresh"))
	r.net.Heal("")
	r.wait(minute)
	r.want("afterwards", "true 1", r.slaveHasTopic("fresh"), r.onSlave("fresh"))
}

func TestAPacketOnItsWayDoesNotBringADeletedTopicBack(t *testing.T) {
	r := setup{slave: true}.start(t)
	r.net.Impose(view.Fault{Kind: network.Latency, Node: "a-s", Amount: second})
	r.ask(r.newSend("fresh"))
	r.wait(100)
	r.DeleteTopic("fresh")
	r.wait(2 * second)
	r.want("records in the slave's log, and the topic", "1 false", len(r.Slave().store.Records()), r.slaveHasTopic("fresh"))
}

// The slave keeps a lost record at offset 0 of orders. The master's second new record has that offset too.
func TestHA4_ASlaveKeepsItsOwnRecordWhereTheMastersClashes(t *testing.T) {
	r := setup{slave: true}.start(t)
	r.send(message.Keys, "old")
	r.wait(10)
	r.restart(sim.DiskLoss)
	r.ask(r.newSend("others", message.Keys, "new")) // of the same size, so that the next begins where the slave's log ends
	r.send(message.Keys, "new")
	r.wait(10)
	slave := r.Slave().store
	r.want("records in its log, and what its queue shows", "2 old", len(slave.Records()), slave.Queue("orders", 0).Between(0, 1)[0].Label().Key)
}

func TestHA6_ASlaveIsNotPromotedAndServesPullsOnlyIfAllowed(t *testing.T) {
	for _, c := range []struct {
		setup
		code string
	}{
		{setup{slave: true}, "2"},
		{setup{slave: true, v4: true}, "0"},
		{setup{slave: true, change: func(s *scenario.BrokerSettings) { s.SlaveReadEnable = true }}, "0"},
	} {
		r := c.start(t)
		r.send()
		r.send(message.Delay, "1")
		r.wait(10)
		r.Master().Stop(sim.Kill)
		r.wait(10 * minute)
		route := r.names.Route("orders")
		r.want("queues to write and to read", "0 1", len(route.Writable("orders")), len(route.Readable("orders")))
		r.want("records, without the delayed one", "1", r.onSlave("orders"))
		r.askNode(r.Slave(), r.heartbeat("*", 1))
		r.want("the code of a pull", c.code, r.askNode(r.Slave(), pullFrom(0)).Code)
	}
}

func TestHA7_AReaderFarBehindIsSentToTheSlaveOnlyIfThatMayBeRead(t *testing.T) {
	for allowed, sent := range map[bool]string{false: "false", true: "true"} {
		r := setup{slave: true, change: func(s *scenario.BrokerSettings) { s.PageCacheBytes, s.SlaveReadEnable = 0, allowed }}.start(t)
		r.join("*")
		r.send()
		r.want("sent to the slave", sent, r.ask(pullFrom(0)).Body.(*protocol.PullResult).TrySlave)
	}
}

func TestRolesAreStateAndRoutesFollowThem(t *testing.T) {
	r := setup{slave: true}.start(t)
	route := func() string {
		b := r.names.Route("orders")[0]
		return b.Master.Node + " " + b.Slave.Node
	}
	r.want("master and slave", "a a-s", route())
	r.send()
	r.wait(10)
	for _, node := range r.nodes {
		node.Stop(sim.Stop)
	}
	r.assignRoles(r.Slave())
	r.wait(10)
	for _, node := range r.nodes {
		node.Start()
	}
	r.send()
	r.wait(10)
	r.want("after the operator has swapped them", "a-s a", route())
	r.want("the new slave, and its records", "a 2", r.Slave().Name, r.onSlave("orders"))
}

func TestAfterACopyFromTheSlaveATimerIsDeliveredOnce(t *testing.T) {
	// With 2 s for bytes to reach the slave, it has the timer's record at 2 s and the delivered copy at 5 s.
	for _, lossAt := range []int64{2500, 4000, 6000} {
		r := setup{slave: true, change: func(s *scenario.BrokerSettings) { s.ReplicaLatency = 2 * time.Second }}.start(t)
		r.send(message.TimerDelaySec, "3")
		r.until(lossAt)
		r.Master().Stop(sim.DiskLoss)
		r.CopyFromSlave()
		r.Master().Start()
		r.wait(minute)
		r.want("copies", "1", r.count("orders"))
	}
}
