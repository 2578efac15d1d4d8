package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestADelayedMessageClosesOnlyAnUnpaidOrder(t *testing.T) {
	r := setup{billing: `handler: {rules: [{when: "orderState = 'unpaid'", state: closed}]}`}.play(t, "20m",
		`0s order key: "order-{n}", count: 2`, `0s send key: "order-{n}", count: 2, delay: 15m`, "5m order key: order-1, state: paid")
	r.want(event.Order, "{key}:{result}@{s}", "order-1:unpaid@0 order-2:unpaid@0 order-1:paid@300 order-2:closed@900")
	same(t, "late", r.tally("order", "order-2", "lateSeconds"), 0)
}

func TestAPaymentDuringTheHandlerWins(t *testing.T) {
	setup{billing: `handler: {takes: 2s, rules: [{when: "orderState = 'unpaid'", state: closed}]}`}.play(t, "9s",
		"0s order key: a", "0s send key: a", "1s order key: a, state: paid").want(event.Order, "{result}", "unpaid paid")
}

func TestCronClosesLateByItsIntervalItsRowsAndAMissedRun(t *testing.T) {
	// Due at 16 min. The scan at 20 min takes 1 s a row; the next is at 30 min.
	s, orders := setup{app: "cronEvery: 10m, cronPerRow: 1s"}, `1m order key: "order-{n}", count: 3`
	r := s.play(t, "1h", orders)
	same(t, "first", r.tally("order", "order-1", "lateSeconds"), 241)
	same(t, "third", r.tally("order", "order-3", "lateSeconds"), 243)
	same(t, "after a missed run", s.play(t, "1h", orders, "15m miss-cron").tally("order", "order-1", "lateSeconds"), 841)
}

func TestCheckoutWaitsForEachServiceInTurn(t *testing.T) {
	s := setup{app: "services: [{name: stock, takes: 50ms}, {name: mail, takes: 2s}]"}
	s.play(t, "1m", "0s checkout").want(event.Checkout, "{result}@{ms}", "calling@0 calling@50 done@2050")
	s.play(t, "1m", "0s kill node: stock", "0s checkout").want(event.Checkout, "{result}:{node}@{s}", "calling:stock@0 failed:stock@30")
}
