package broker

import (
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
)

func noPageCache(s *scenario.BrokerSettings) { s.PageCacheBytes = 0 }

func TestPULL2_AReplyHolds32RecordsOr8ColdOnes(t *testing.T) {
	for wanted, s := range map[string]setup{"code 0, 32 records, next 32": {}, "code 0, 8 records, next 8": {change: noPageCache}} {
		r := s.start(t)
		r.join("*")
		r.sendMany(40)
		r.want("pull", wanted, r.pull(0))
	}
}

func TestPULL2_TheFirstRecordAlwaysFits(t *testing.T) {
	r := setup{}.start(t)
	r.join("*")
	large := r.newSend("orders")
	large.Messages[0].Body = make([]byte, 300<<10)
	r.ask(large)
	r.send()
	r.want("pull", "code 0, 1 records, next 1", r.pull(0))
}

func TestPULL2_APullScans800Entries(t *testing.T) {
	r := setup{}.start(t)
	r.join("wanted")
	r.sendMany(801, message.Tags, "other")
	request := pullFrom(0)
	request.MaxMessages = 32
	reply := r.ask(request)
	r.want("code and next offset", "20 800", reply.Code, reply.Body.(*protocol.PullResult).Next)
}

func TestPULL3_AnIdlePullIsHeldFor15To20Seconds(t *testing.T) {
	for _, start := range []int64{100, 4900} {
		r := setup{}.start(t)
		r.join("*")
		r.until(start)
		r.want("pull", "code 19, 0 records, next 0", r.pull(0))
		if held := r.env.Now() - start; held < 15*second || held > 20*second {
			t.Errorf("held for %d ms", held)
		}
	}
}

func TestPULL3_OnlyAMatchingRecordEndsTheHold(t *testing.T) {
	r := setup{}.start(t)
	r.join("wanted")
	for at, tag := range []string{"other", "wanted"} {
		r.env.At(int64(at+1)*second, func() { r.port.Oneway("a", r.newSend("orders", message.Tags, tag), nil) })
	}
	r.want("pull, and its time", "code 0, 1 records, next 2 2002", r.pull(0), r.env.Now())
}

func TestPULL4_AnOffsetBeyondTheQueueIsMovedToItsEnd(t *testing.T) {
	r := setup{}.start(t)
	r.join("*")
	r.sendMany(3)
	r.want("pull", "code 21, 0 records, next 3", r.pull(7))
}

// The clock starts at midnight, so a record of the first second is 72 h old at midnight too, four hours before deleteWhen.
func TestSTORE10_UnreadFilesExpireAtFourInTheMorning(t *testing.T) {
	r := setup{change: func(s *scenario.BrokerSettings) {
		s.MappedFileSizeCommitLog, s.FileReservedTime = 512, 72*time.Hour
	}}.start(t)
	r.sendMany(5) // four fit a file
	r.until(76*hour - 1)
	r.want("records before 04:00", "5", r.count("orders"))
	r.wait(10 * second)
	r.join("*")
	r.want("a pull from 0 (PULL-4)", "code 21, 0 records, next 4", r.pull(0))
}

func TestTAG2_TheBrokerComparesOnlyHashes(t *testing.T) {
	r := setup{}.start(t)
	r.join("Aa")
	r.send(message.Tags, "BB")
	r.send(message.Tags, "CC")
	r.send()
	r.want("pull", "code 0, 1 records, next 3", r.pull(0))
}

func TestSQL1_SQL92IsOffByDefault(t *testing.T) {
	r := setup{}.start(t)
	r.want("by default", "1", r.ask(protocol.CheckClientConfig{}).Code)
	r = setup{change: func(s *scenario.BrokerSettings) { s.EnablePropertyFilter = true }}.start(t)
	r.want("switched on", "0", r.ask(protocol.CheckClientConfig{}).Code)
}

func TestCONS4_AGroupIsFinishedWithWhatLiesBelowItsOffset(t *testing.T) {
	r := setup{}.start(t)
	r.sendMany(10)
	r.commit(3)
	r.want("offsets 2 and 3", "true false", r.Finished("billing", orders, 2), r.Finished("billing", orders, 3))
	r.want("another group", "false", r.Finished("audit", orders, 0))
}

func TestCONS6_AnyReportIsTakenEvenALowerOne(t *testing.T) {
	r := setup{}.start(t)
	r.join("*")
	r.sendMany(10)
	request := pullFrom(9)
	request.Commit = 8
	r.ask(request)
	r.want("from a pull", "8", r.committed())
	r.commit(2)
	r.want("from a late report", "2", r.committed())
}

func TestCONS8_ANewGroupIsSentToTheStartOfAYoungQueue(t *testing.T) {
	query := protocol.QueryOffset{Group: "billing", QueueID: orders}
	r := setup{}.start(t)
	r.sendMany(3)
	reply := r.ask(query)
	r.want("in memory", "0 0", reply.Code, reply.Body.(protocol.StoredOffset).Offset)

	r = setup{change: noPageCache}.start(t)
	r.sendMany(3)
	r.want("on disk", "22", r.ask(query).Code)
}

func TestTRACK1_TheVerdictIsAGuessFromTheOffset(t *testing.T) {
	r := setup{}.start(t)
	r.join("paid")
	for _, tag := range []string{"paid", "other", "paid"} {
		r.send(message.Tags, tag)
	}
	r.commit(2)
	verdict := func(offset int) string { return r.Track("billing", r.records("orders")[offset]) }
	r.want("online", "CONSUMED CONSUMED_BUT_FILTERED NOT_CONSUME_YET", verdict(0), verdict(1), verdict(2))
	r.oneway(protocol.Unregister{Group: "billing"})
	r.want("offline (TRACK-2)", "NOT_ONLINE", verdict(0))
}

func TestEvictionKeepsAllThatFollowsAnUnfinishedRecord(t *testing.T) {
	r := setup{}.start(t)
	r.sendMany(5)
	evicted := r.Evict(0, func(record *message.Record) bool { return record.Offset != 2 })
	r.want("evicted and kept", "2 3", len(evicted), r.count("orders"))
}
