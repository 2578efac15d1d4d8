package server

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mqlab/mqlab/web"
)

var (
	errRoomCrashed = errors.New("the room crashed")
	errReplaced    = errors.New("the page has connected again")
)

// hostedRoom gives a web.Room what it lacks: a lock, a timer, and a wall around its panics.
type hostedRoom struct {
	log     *slog.Logger
	crashed atomic.Bool

	mu    sync.Mutex
	room  *web.Room
	seats map[string]*seat
	timer *time.Timer
}

// seat is one loaded page's place in a room. It stays while the page is cut off.
type seat struct {
	viewer     *web.Viewer
	connection *connection // nil while cut off
	leftAt     time.Time
}

// connection is one socket's hold on a seat.
type connection struct {
	seat    *seat
	changed chan struct{} // signalled when there may be a frame to send
	hangUp  context.CancelCauseFunc
	// unseenSince is when the last frame was taken, until the page next speaks.
	unseenSince time.Time
}

func newHostedRoom(room *web.Room, log *slog.Logger) *hostedRoom {
	return &hostedRoom{room: room, log: log, seats: map[string]*seat{}}
}

// do is the only way to the room. After a panic the room is in an unknown state, so it ends.
func (h *hostedRoom) do(work func() error) (err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.hasCrashed() {
		return errRoomCrashed
	}
	defer func() {
		if cause := recover(); cause != nil {
			h.log.Error("a room crashed and starts over", "panic", cause, "stack", string(debug.Stack()))
			h.crashed.Store(true)
			err = errRoomCrashed
			for _, c := range h.connections() {
				c.hangUp(err)
			}
		}
	}()
	return work()
}

func (h *hostedRoom) hasCrashed() bool {
	return h.crashed.Load()
}

func (h *hostedRoom) page(ctx context.Context, p page, host web.Host) (html []byte, err error) {
	err = h.do(func() error {
		html, err = p.render(ctx, h.room, host)
		return err
	})
	return html, err
}

// join seats a page, in its old seat if it has one. hangUp is called if the connection must end.
func (h *hostedRoom) join(viewerID, lang string, hangUp context.CancelCauseFunc) (*connection, error) {
	c := &connection{changed: make(chan struct{}, 1), hangUp: hangUp}
	return c, h.do(func() error {
		if h.seats[viewerID] == nil {
			if len(h.seats) >= maxViewersPerRoom && !evictLongestIdle(h.seats, func(id string) { delete(h.seats, id) }) {
				return errFull
			}
			h.seats[viewerID] = &seat{viewer: h.room.NewViewer(lang)}
		}
		c.seat = h.seats[viewerID]
		if old := c.seat.connection; old != nil {
			old.hangUp(errReplaced)
		}
		c.seat.connection = c
		c.seat.viewer.Resume()
		h.tick()
		return nil
	})
}

// leave frees the seat for the page's next connection. A room that nobody watches is not ticked.
func (h *hostedRoom) leave(c *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c.seat.connection == c {
		c.seat.connection, c.seat.leftAt = nil, time.Now()
	}
	if len(h.connections()) == 0 {
		h.wakeAt(time.Time{})
	}
}

func (h *hostedRoom) receive(c *connection, message []byte) error {
	return h.asViewer(c, func(viewer *web.Viewer) {
		wasHidden := !c.watching()
		c.unseenSince = time.Time{}
		if viewer.Receive(time.Now(), message) || wasHidden {
			h.tick()
		}
		c.signal()
	})
}

func (h *hostedRoom) frame(c *connection) (frame []byte, err error) {
	err = h.asViewer(c, func(viewer *web.Viewer) {
		if frame = viewer.Frame(); frame != nil {
			c.unseenSince = time.Now()
		}
	})
	return frame, err
}

// asViewer keeps a replaced connection from taking a frame that was meant for the new one.
func (h *hostedRoom) asViewer(c *connection, work func(*web.Viewer)) error {
	return h.do(func() error {
		if c.seat.connection != c {
			return errReplaced
		}
		work(c.seat.viewer)
		return nil
	})
}

// tick needs the lock, as do wakeAt and connections.
func (h *hostedRoom) tick() {
	connections := h.connections()
	if !slices.ContainsFunc(connections, (*connection).watching) {
		return
	}
	h.wakeAt(h.room.Tick(time.Now()))
	for _, c := range connections {
		c.signal()
	}
}

func (h *hostedRoom) wakeAt(wake time.Time) {
	if h.timer != nil {
		h.timer.Stop()
	}
	if wake.IsZero() {
		return
	}
	h.timer = time.AfterFunc(time.Until(wake), func() {
		// do has already told the connections of a crash, the only error.
		_ = h.do(func() error {
			h.tick()
			return nil
		})
	})
}

func (h *hostedRoom) connections() []*connection {
	var connections []*connection
	for _, s := range h.seats {
		if s.connection != nil {
			connections = append(connections, s.connection)
		}
	}
	return connections
}

func (s *seat) idle() (since time.Time, idle bool) {
	return s.leftAt, s.connection == nil
}

// watching is false for a hidden tab, which paints nothing and so acknowledges no frame.
func (c *connection) watching() bool {
	return c.unseenSince.IsZero() || time.Since(c.unseenSince) < unseenTime
}

func (c *connection) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}
