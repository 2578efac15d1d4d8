package consumer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
)

func TestORDER1_OneThreadWorksAQueueAtATime(t *testing.T) {
	l := start(t, 3, "listener: orderly, handler: {takes: 1s}").runUntil(10 * second)
	same(t, "order", l.keys(event.Delivered), []string{"m0", "m1", "m2"})
	delivered := l.happened(event.Delivered)
	same(t, "from the first call to the third", delivered[2].T-delivered[0].T, 2*second)
}

func TestORDER2_AQueueIsNotTakenWithoutItsLease(t *testing.T) {
	l := start(t, 1, "listener: orderly")
	l.answers["lock"] = protocol.Reply{Body: []protocol.QueueID{}}
	same(t, "pulls while it is denied", len(l.runUntil(10*second).pulls("orders")), 0)
	delete(l.answers, "lock")
	same(t, "delivered once it is granted", l.runUntil(12*second).keys(event.Delivered), []string{"m0"})
}

func TestORDER2_ALeaseIsRenewedEvery20sAndTrustedFor30s(t *testing.T) {
	l := start(t, 100, "listener: orderly, handler: {takes: 1s}").runUntil(45 * second)
	var renewals []int64
	for _, lock := range sent[protocol.Lock](l) {
		if lock.body.Queues[0] == orders && lock.sentAt > settled {
			renewals = append(renewals, lock.sentAt)
		}
	}
	same(t, "renewals", len(renewals), 2)
	same(t, "between them", renewals[1]-renewals[0], 20*second)

	l.answers["lock"] = protocol.Reply{Code: protocol.SystemError}
	delivered := l.runUntil(2 * minute).happened(event.Delivered)
	same(t, "whole seconds from the last renewal to the last call", (delivered[len(delivered)-1].T-renewals[1])/second, 29)
}

func TestORDER4_AFailureIsRetriedInPlaceAndBlocksItsQueue(t *testing.T) {
	l := start(t, 2, `listener: orderly, handler: {takes: 1ms, rules: [{when: "KEYS = 'm0' AND reconsumeTimes < 2", then: fail}]}`).runUntil(10 * second)
	same(t, "delivered", l.keys(event.Delivered), []string{"m0", "m0", "m0", "m1"})
	same(t, "pause", l.happened(event.Delivered)[1].T-l.happened(event.Handled)[0].T, second)
	same(t, "sent to the broker", len(sent[protocol.SendBack](l))+len(sent[*protocol.Send](l)), 0)
}

func TestORDER5_ByDefaultThereIsNoLastRetry(t *testing.T) {
	l := start(t, 2, "listener: orderly, "+alwaysFails).runUntil(settled + 100*second)
	delivered := l.happened(event.Delivered)
	same(t, "the latest", delivered[len(delivered)-1].Key, "m0")
	same(t, "its reconsumeTimes", delivered[len(delivered)-1].ReconsumeTimes, 100)
}

func TestORDER6_AMessageOutOfRetriesLeavesAsACopy(t *testing.T) {
	for v4, reconsumeTimes := range map[bool]int{false: 3, true: 2} { // 4.9 does not add one [ORDER-7]
		l := newLab(t, `subscribe: orders, listener: orderly, maxReconsumeTimes: 2, handler: {takes: 1ms, rules: [{when: "KEYS = 'm0'", then: fail}]}`)
		l.env.V4 = v4
		l.store("")
		l.store("")
		l.member.Start()
		same(t, "delivered", l.runUntil(10*second).keys(event.Delivered), []string{"m0", "m0", "m0", "m1"})
		duplicate := sent[*protocol.Send](l)[0].body.Messages[0]
		same(t, "topic", duplicate.Topic, "%RETRY%G")
		same(t, "reconsumeTimes", duplicate.ReconsumeTimes, reconsumeTimes)
	}
}

func TestORDER8_ALeaseIsNotFreedUnderARunningListener(t *testing.T) {
	unlocks := func(l *lab) (count int) {
		for _, unlock := range sent[protocol.Unlock](l) {
			if unlock.body.Queues[0] == orders {
				count++
			}
		}
		return count
	}
	l := start(t, 1, "listener: orderly, handler: {takes: 10s}").runUntil(3 * second)
	l.changeMembers("c0", "c1")
	l.runUntil(11 * second)
	same(t, "released", len(l.happened(event.Released)), 1)
	same(t, "unlocks while the listener runs", unlocks(l), 0)
	same(t, "unlocks after the next rebalance", unlocks(l.runUntil(25*second)), 1)
}
