package live

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// evictionPause is how long a full broker rests after a search for consumed records, in wall ms, since one walks the whole log.
const evictionPause = 100

// What a request may fill the broker to, as a multiple of the bound. Retries may go beyond it, or a full broker could never drain.
const (
	forSend  int64 = 1
	forRetry int64 = 2
)

type memory struct {
	most      int64
	notBefore int64
}

// makeRoom drops the oldest consumed records if the broker is full, and refuses if that is not enough.
func (g *Gateway) makeRoom(need int64) Reply {
	b, most := g.world.Broker, g.memory.most
	if b.Weight() >= most && g.Wall() >= g.memory.notBefore {
		g.world.Evict(most - most/4)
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
