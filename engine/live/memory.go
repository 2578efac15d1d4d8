package live

import (
	"cmp"
	"strconv"

	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/limit"
)

// evictionPause is how long a full broker rests after a search for consumed records, in ms, since one walks the whole log.
const evictionPause = 100

// What a request may fill the broker to, as a multiple of the bound. Retries may go beyond it, or a full broker could never drain.
const (
	forSend  int64 = 1
	forRetry int64 = 2
)

type memory struct {
	most, keep int64
	// evictAt is keep, or more while unread records fill that: the searches then cost no more than the sends between them.
	evictAt int64
	// rest is set by a search that left the broker nearly full.
	rest     rest
	eviction *sim.Timer
	reserve  func(bytes int64) bool

	// copied is the weight of all the retries, dead letters and commits so far.
	copied int64
	// refusals counts the writes that found no room, and lastRefusal is the reason for the latest.
	refusals    int
	lastRefusal error
}

// rest lasts until another search may find something.
type rest struct {
	wall, now, weight int64
	offsetMoved       bool
}

func newMemory(options Options) memory {
	most := cmp.Or(options.Memory, limit.LiveMemory)
	keep := cmp.Or(options.Keep, most)
	return memory{most: most, keep: keep, evictAt: keep, reserve: options.Reserve}
}

func (m *memory) mebibytes() string { return strconv.FormatInt(m.most>>20, 10) }

// weigh reckons a write as the store will, but for the little that it adds for each property.
func weigh(write broker.Write) int64 {
	return int64(write.Bytes) + int64(write.Records)*limit.RecordOverhead
}

// keeper is the gateway as its broker sees it. It implements broker.Host.
type keeper struct{ *Gateway }

// Admit holds every client to the bounds, simulated or real.
func (k keeper) Admit(write broker.Write) Reply {
	need := forSend
	if write.Continues {
		need = forRetry
	}
	if refused := k.makeRoom(need); refused.Code != Success {
		k.turnAway(k.Refuse("live-full", k.memory.mebibytes()))
		return refused
	}
	if refused := k.roomOnDisk(write); refused.Code != Success {
		k.turnAway(k.Refuse("live-disk"))
		return refused
	}
	if write.Continues {
		k.memory.copied += weigh(write)
	}
	return Reply{}
}

// turnAway ends simulated traffic, which would otherwise pile its failures up in the memory that has just run out.
func (g *Gateway) turnAway(why error) {
	g.memory.refusals, g.memory.lastRefusal = g.memory.refusals+1, why
	g.world.StopSending(why)
}

// Changed bounds what the broker writes by itself, such as a half message at each check, when no request comes to do so.
func (k keeper) Changed(c Change) {
	m, env := &k.memory, k.world.Env
	m.rest.offsetMoved = m.rest.offsetMoved || c.Kind == broker.OffsetSet
	if c.Kind == broker.Appended && !m.eviction.Pending() && k.world.Broker.Weight() >= m.evictAt+m.most/16 {
		m.eviction = env.After(0, k.evictIfDue)
	}
	k.changed(c)
}

// resting goes by message time too, since a skip of the clock runs hours of simulated traffic in one instant of wall time.
func (g *Gateway) resting() bool {
	r := g.memory.rest
	return g.Wall() < r.wall && g.world.Broker.Weight() < r.weight && (g.world.Env.Now() < r.now || !r.offsetMoved)
}

// evictIfDue drops the oldest consumed records if the broker has more than it is to keep.
func (g *Gateway) evictIfDue() {
	b, env, m := g.world.Broker, g.world.Env, &g.memory
	if b.Weight() < m.evictAt || g.resting() {
		return
	}
	cause := env.Cause()
	g.world.Evict(m.keep - m.keep/4)
	env.Because(cause)
	m.evictAt, m.rest = min(max(m.keep, b.Weight()+b.Weight()/4), m.most), rest{}
	if b.Weight() > m.most-m.most/16 {
		m.rest = rest{wall: g.Wall() + evictionPause, now: env.Now() + evictionPause, weight: b.Weight() + m.most/16}
	}
}

// makeRoom refuses if the broker is full even without its oldest consumed records.
func (g *Gateway) makeRoom(need int64) Reply {
	if g.evictIfDue(); g.world.Broker.Weight() < need*g.memory.most {
		return Reply{}
	}
	// A real broker gives this code when its disk is full.
	full := refusal(protocol.ServiceNotAvailable, "mqlab is full: it keeps "+g.memory.mebibytes()+" MiB of messages, and drops only those that are consumed")
	return g.overLimit("memory", int(g.memory.most>>20), full)
}

// fits says whether so much more can be stored, and drops consumed records for it if need be.
func (g *Gateway) fits(weight int64) bool {
	b, room := g.world.Broker, g.memory.most-weight
	if g.evictIfDue(); b.Weight() > room {
		g.world.Evict(room)
	}
	return b.Weight() <= room
}

// roomOnDisk comes before a write, since one that is refused afterwards would still be delivered.
func (g *Gateway) roomOnDisk(write broker.Write) Reply {
	if reserve := g.memory.reserve; reserve == nil || reserve(weigh(write)) {
		return Reply{}
	}
	return DiskFull()
}

// DiskFull is the refusal of a change that the journal could not take.
func DiskFull() Reply {
	return refusal(protocol.ServiceNotAvailable, "mqlab cannot write its journal; its log says why")
}
