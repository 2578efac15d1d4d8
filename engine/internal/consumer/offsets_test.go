package consumer

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

func TestCONS5_APullThatTheBrokerFilteredWholeMovesTheOffset(t *testing.T) {
	l := start(t, 0, "")
	l.answers["pull"] = protocol.Reply{Code: protocol.PullRetryImmediately, Body: &protocol.PullResult{Next: 800, Max: 900}}
	same(t, "offset", l.runUntil(settled).ownOffset(), 800)
}

func TestCONS6_OffsetsAreReportedAfter10sAndThenEvery5s(t *testing.T) {
	l := start(t, 2, `handler: {takes: 1ms, rules: [{when: "KEYS = 'm1'", takes: 10s}]}`).runUntil(16 * second)
	same(t, "reports", l.reports(), []request[int64]{{sentAt: 10 * second, body: 1}, {sentAt: 15 * second, body: 2}})
}

func TestCONS6_APullCarriesTheOffsetToo(t *testing.T) {
	pulls := start(t, 2, "handler: {takes: 1ms}").runUntil(20 * second).pulls("orders")
	same(t, "commit", pulls[len(pulls)-1].body.Commit, 2)
}

func TestCONS7_ConsumeFromWhereCountsOnlyWithoutAnOffset(t *testing.T) {
	none, stored := protocol.Reply{Code: protocol.QueryNotFound}, protocol.Reply{Body: protocol.StoredOffset{Offset: 2}}
	for _, c := range []struct {
		where         string
		answer        protocol.Reply
		orders, retry int64
	}{
		{"CONSUME_FROM_LAST_OFFSET", none, 5, 0},
		{"CONSUME_FROM_FIRST_OFFSET", none, 0, 0},
		{"CONSUME_FROM_LAST_OFFSET", stored, 2, 2},
		{"CONSUME_FROM_FIRST_OFFSET", stored, 2, 2},
	} {
		l := start(t, 5, "consumeFromWhere: "+c.where)
		l.offset = c.answer
		l.runUntil(settled)
		same(t, c.where+" on orders", l.pulls("orders")[0].body.Offset, c.orders)
		same(t, c.where+" on the retry topic", l.pulls("%RETRY%G")[0].body.Offset, c.retry)
	}
}

func TestCONS7_TheDefaultTimestampIs30MinutesBeforeTheStart(t *testing.T) {
	l := newLab(t, "subscribe: orders, consumeFromWhere: CONSUME_FROM_TIMESTAMP").runUntil(45 * minute)
	l.offset = protocol.Reply{Code: protocol.QueryNotFound}
	l.member.Start()
	l.runUntil(46 * minute)
	same(t, "time searched for", sent[protocol.SearchOffset](l)[0].body.Time, 15*minute)
}

func TestBCAST2_ABroadcastOffsetLivesOnTheMembersOwnDisk(t *testing.T) {
	for how, deliveries := range map[sim.Ending]int{sim.Kill: 3, sim.DiskLoss: 6} {
		l := start(t, 3, "messageModel: BROADCASTING, consumeFromWhere: CONSUME_FROM_FIRST_OFFSET").runUntil(20 * second)
		same(t, "saved", l.member.SavedOffset(orders), 3)
		l.member.Stop(how, l.member.Start)
		l.runUntil(40 * second)
		same(t, "deliveries after "+string(how), len(l.happened(event.Delivered)), deliveries)
		same(t, "offsets asked of or told to the broker", len(sent[protocol.QueryOffset](l))+len(l.reports()), 0)
	}
}
