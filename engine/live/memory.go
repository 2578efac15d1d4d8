package live

import (
	"cmp"
	"strconv"

	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/limit"
)

// evictionPause is how long a full broker rests after a search for consumed records, in wall ms, since one walks the whole log.
const evictionPause = 100

// What a request may fill the broker to, as a multiple of the bound. Retries may go beyond it, or a full broker could never drain.
const (
	forSend  int64 = 1
	forRetry int64 = 2
)

type memory struct {
	most, keep int64
	// evictAt is keep, or more while unread records fill that: the searches then cost no more than the sends between them.
	evictAt   int64
	notBefore int64
}

func newMemory(options Options) memory {
	most := cmp.Or(options.Memory, limit.LiveMemory)
	keep := cmp.Or(options.Keep, most)
	return memory{most: most, keep: keep, evictAt: keep}
}

// makeRoom drops the oldest consumed records if the broker has more than it is to keep, and refuses if it is still full.
func (g *Gateway) makeRoom(need int64) Reply {
	b, most, keep := g.world.Broker, g.memory.most, g.memory.keep
	if b.Weight() >= g.memory.evictAt && g.Wall() >= g.memory.notBefore {
		g.world.Evict(keep - keep/4)
		g.memory.evictAt = min(max(keep, b.Weight()+b.Weight()/4), most)
		if b.Weight() > most-most/16 {
			g.memory.notBefore = g.Wall() + evictionPause
		}
	}
	if b.Weight() < need*most {
		return Reply{}
	}
	// A real broker gives this code when its disk is full.
	return refusal(protocol.ServiceNotAvailable, "mqlab is full: it keeps "+strconv.FormatInt(most>>20, 10)+" MiB of messages, and drops only those that are consumed")
}
