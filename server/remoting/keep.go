package remoting

import (
	"slices"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/remoting/internal/frame"
	"github.com/mqlab/mqlab/server/remoting/internal/journal"
)

// The room that must be left in the journal after a change, in bytes. Sends stop first, so that consumers can go on
// draining the broker, and their offsets are kept.
const (
	spareAfterChange = 256 << 10
	spareAfterOffset = 4 << 10
)

// keeping is how the journal fares. A change is refused before it is made, unless there is room for it.
// If a write fails all the same, its changes can be neither acknowledged nor taken back, so their replies wait.
type keeping struct {
	short  bool  // the last search for room failed
	behind error // why the journal lacks some changes
	// logEnd is the position up to which the journal has the commit log.
	logEnd int64
	// inDoubt holds the msgIds of the sends whose replies wait.
	inDoubt []string
}

// reserve says whether a change of so many bytes can be written.
func (s *Server) reserve(bytes int64) bool {
	if s.journal == nil {
		return true
	}
	err := s.journal.Reserve(bytes + spareAfterChange)
	if s.keeping.behind == nil && s.keeping.short != (err != nil) {
		s.keeping.short = err != nil
		s.logJournal(err)
	}
	return err == nil
}

func (s *Server) logJournal(err error) {
	if err != nil {
		s.log.Error("the journal cannot be written, so sends and other changes are refused", "error", err)
	} else {
		s.log.Info("the journal is written again")
	}
}

// ifKept is for a request whose success tells the client that something is stored.
func ifKept(handler func(*request)) func(*request) {
	return func(r *request) { r.promise(r.server.reserve(0), handler) }
}

// ifOffsetKept is ifKept for an offset.
func ifOffsetKept(handler func(*request)) func(*request) {
	return func(r *request) {
		kept := r.server.journal
		r.promise(kept == nil || kept.Reserve(spareAfterOffset) == nil, handler)
	}
}

func (r *request) promise(hasRoom bool, handler func(*request)) {
	if r.promises = true; hasRoom {
		handler(r)
	} else {
		r.answer(live.DiskFull())
	}
}

func (s *Server) times() journal.Times {
	return journal.Times{Now: s.world.Now(), Wall: s.gateway.Wall()}
}

// commit writes what has changed.
func (s *Server) commit() error {
	if s.journal == nil {
		return nil
	}
	k, err := &s.keeping, s.journal.Commit(s.times(), s.gateway.Snapshot)
	if (err == nil) != (k.behind == nil) {
		s.logJournal(err)
	}
	if err == nil && k.behind != nil {
		k.inDoubt = nil
		for _, c := range s.conns {
			for _, out := range c.withheld {
				c.send(out)
			}
			c.withheld = nil
		}
	}
	if k.behind = err; err == nil {
		k.logEnd = s.gateway.LogEnd()
	}
	return err
}

// withholdUnwritten takes out of the frames about to leave all that rests on changes which the journal lacks.
func (c *conn) withholdUnwritten() {
	k := &c.server.keeping
	isUnwritten := func(r *live.Record) bool { return r.Position >= k.logEnd }
	leaving := c.unpublished[:0]
	for _, out := range c.unpublished {
		switch {
		case out.promises:
			c.withheld = append(c.withheld, out)
			if out.msgID != "" {
				k.inDoubt = append(k.inDoubt, out.msgID)
			}
		case !slices.ContainsFunc(out.records, isUnwritten):
			leaving = append(leaving, out)
		case out.Flag&frame.Reply != 0:
			leaving = append(leaving, reply(out.Opaque, live.DiskFull()))
		}
	}
	clear(c.unpublished[len(leaving):])
	c.unpublished = leaving
}
