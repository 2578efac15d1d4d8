package remoting

import (
	"slices"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

// A client is never told that something is stored unless the host's journal has it.

// ifJournalHasRoom is for a request whose success tells the client that something is stored.
func ifJournalHasRoom(handler func(*request)) func(*request) {
	return func(r *request) { r.promise(r.server.host.Reserve(0), handler) }
}

// ifOffsetHasRoom is ifJournalHasRoom for an offset.
func ifOffsetHasRoom(handler func(*request)) func(*request) {
	return func(r *request) { r.promise(r.server.host.ReserveOffset(), handler) }
}

func (r *request) promise(hasRoom bool, handler func(*request)) {
	r.promises = true
	if hasRoom {
		handler(r)
	} else {
		r.answer(live.DiskFull())
	}
}

// withholdUnwritten takes out of the frames about to leave all that rests on changes which the journal lacks.
func (c *conn) withholdUnwritten() {
	host := c.server.host
	leaving := c.unpublished[:0]
	for _, out := range c.unpublished {
		switch {
		case out.promises:
			c.withheld = append(c.withheld, out)
			if out.msgID != "" {
				host.MarkInDoubt(out.msgID)
			}
		case !slices.ContainsFunc(out.records, host.Unwritten):
			leaving = append(leaving, out)
		case out.Flag&frame.Reply != 0:
			leaving = append(leaving, reply(out.Opaque, live.DiskFull()))
		}
	}
	clear(c.unpublished[len(leaving):])
	c.unpublished = leaving
}

// sendWithheld is for when the journal has caught up.
func (c *conn) sendWithheld() {
	for _, out := range c.withheld {
		c.send(out)
	}
	c.withheld = nil
}
