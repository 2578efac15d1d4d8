package broker

import (
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/internal/sim"
)

func TestLOSS1To3_WhatEachEndingLeavesOfAnAcknowledgedRecord(t *testing.T) {
	syncFlush := setup{change: slowSyncFlush(time.Millisecond)}
	for _, c := range []struct {
		setup
		how  sim.Ending
		left string
	}{
		{setup{}, sim.Kill, "1"},
		{setup{}, sim.PowerLoss, "0"},
		{syncFlush, sim.PowerLoss, "1"},
		{syncFlush, sim.DiskLoss, "0"},
	} {
		r := c.start(t)
		r.send()
		r.restart(c.how)
		r.want(string(c.how), c.left, r.count("orders"))
	}
}

func TestHA1_ABusyLogIsFlushedInHalfASecondAndAQuietOneInTen(t *testing.T) {
	for _, c := range []struct {
		bodySize int
		lossAt   int64
		left     string
	}{{16 << 10, 490, "0"}, {16 << 10, 510, "1"}, {100, 9990, "0"}, {100, 10_010, "1"}} {
		r := setup{}.start(t)
		request := r.newSend("orders")
		request.Messages[0].Body = make([]byte, c.bodySize)
		r.ask(request)
		r.until(c.lossAt)
		r.restart(sim.PowerLoss)
		r.want("records", c.left, r.count("orders"))
	}
}

func TestLOSS4_ACrashSetsOffsetsBackToTheLastSave(t *testing.T) {
	for how, offset := range map[sim.Ending]string{sim.Kill: "3", sim.Stop: "7"} {
		r := setup{}.start(t)
		r.commit(3)
		r.until(6 * second)
		r.commit(7)
		r.restart(how)
		r.want(string(how), offset, r.committed())
	}
}

func TestROUTE2_AKilledBrokerLeavesTheRouteAtOnceAndASilentOneAfterTwoMinutes(t *testing.T) {
	r := setup{}.start(t)
	r.Master().Stop(sim.Kill)
	r.wait(1)
	r.want("killed", "0", len(r.names.Route("orders")))

	r = setup{}.start(t)
	r.Master().Stop(sim.PowerLoss)
	r.until(120 * second)
	r.want("silent for 120 s", "1", len(r.names.Route("orders")))
	r.wait(5 * second)
	r.want("after the next scan", "0", len(r.names.Route("orders")))
}
