package engine_test

import (
	"fmt"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

// handoverScene has c1 take the only queue from c2 at about 21 s, while c2's long poll stays on the broker.
func handoverScene(profile, listener string, resetAt int64) string {
	return fmt.Sprintf(`
rocketmq: %q
topics: [{name: orders, queues: 1}]
groups: [{name: billing, subscribe: orders, listener: %s, members: [{name: c1, stopped: true}, c2]}]
script:
  - {op: send, key: "order-{n}", count: 3}
  - {at: 20s, op: start, node: c1}
  - {at: %dms, op: reset-offset, group: billing, topic: orders, to: first}
until: 2m`, profile, listener, resetAt)
}

func TestAResetReachesTheNewOwnerOfAQueueAndNotTheOldOwnersPull(t *testing.T) {
	for _, listener := range []string{"concurrent", "orderly"} {
		// The times fall before the new owner's first pull, just after it, and after the old owner's pull has ended.
		for _, resetAt := range []int64{20_500, 21_200, 21_600, 25_000, 45_000} {
			again := play(t, handoverScene("5.3", listener, resetAt)).of(event.Handled).where(func(e event.Event) bool { return e.T > resetAt })
			what := fmt.Sprintf("%s, reset at %d ms", listener, resetAt)
			same(t, what+": handled again", len(again), 3)
			same(t, what+": by", again[0].Member, "c1")
		}
	}
}
