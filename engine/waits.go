package engine

import (
	"cmp"
	"slices"

	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/view"
)

// truth shows clients the real state of things, for declaring waits and nothing else.
type truth struct{ *World }

func (t truth) Route(topic string) protocol.Route { return t.names.Route(topic) }

func (t truth) ClientIDs(node, group string) []string {
	if n := t.brokerNode(node); n != nil {
		return n.ClientIDs(group)
	}
	return nil
}

func (t truth) Lease(group string, queue protocol.QueueID) (clientID string, renewed, over int64) {
	if b := t.broker(queue.Broker); b != nil {
		return b.Lease(group, queue)
	}
	return "", 0, 0
}

// eachWait visits every timer that will change something before the clock ends.
func (w *World) eachWait(visit func(view.Wait)) {
	declare := sim.Waits(func(wait view.Wait) {
		if wait.Due <= limit.Time.Milliseconds() {
			visit(wait)
		}
	})
	if due, scripted := w.nextLine(); scripted {
		declare(view.Wait{Kind: view.WaitScript, Since: w.lastLine, Due: due})
	}
	for _, r := range w.repeats {
		declare.For(r.next, view.Wait{Kind: view.WaitScript, Node: r.producer})
	}
	for _, b := range w.brokers {
		b.Waits(declare)
	}
	for _, g := range w.scenario.Groups {
		for _, m := range g.Members {
			w.members[m.Name].Waits(declare, truth{w})
		}
	}
	for _, p := range w.producers {
		p.Waits(declare, w.names.Route)
	}
	w.names.Waits(declare)
	w.net.Waits(declare)
	w.app.Waits(declare)
}

// NextWait is where "Next timer" goes: the earliest wait, passing over housekeeping while anything else waits.
func (w *World) NextWait() (next view.Wait, found bool) {
	w.eachWait(func(wait view.Wait) {
		if !found || next.Minor && !wait.Minor || next.Minor == wait.Minor && wait.Due < next.Due {
			next, found = wait, true
		}
	})
	return next, found
}

// earliestWaits keeps one of each that look alike, such as the offset reports of a member's queues.
func (w *World) earliestWaits() []view.Wait {
	var waits []view.Wait
	w.eachWait(func(wait view.Wait) {
		if len(waits) == limit.ViewWaits && wait.Due >= waits[len(waits)-1].Due {
			return
		}
		i, _ := slices.BinarySearchFunc(waits, wait.Due+1, func(other view.Wait, due int64) int { return cmp.Compare(other.Due, due) })
		if !slices.Contains(waits, wait) {
			waits = slices.Insert(waits, i, wait)
			waits = waits[:min(len(waits), limit.ViewWaits)]
		}
	})
	return waits
}
