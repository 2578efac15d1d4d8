package server

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/mqlab/mqlab/web"
)

var errFull = errors.New("the server is full")

// rooms holds the visitors' rooms by id, and forgets those that nobody has used for a while.
type rooms struct {
	// openers make each of a visitor's rooms, by its name. The sandbox's is empty.
	openers map[string]func() (*web.Room, error)
	log     *slog.Logger

	mu   sync.Mutex
	byID map[string]*lease
}

// lease keeps a room for as long as it has connections, and for roomIdleTime after.
type lease struct {
	room        *hostedRoom
	connections int
	idleSince   time.Time
	expiry      *time.Timer
}

func newRooms(scenario []byte, log *slog.Logger) *rooms {
	sandbox := func() (*web.Room, error) { return web.NewRoom(scenario) }
	return &rooms{openers: map[string]func() (*web.Room, error){"": sandbox}, log: log, byID: map[string]*lease{}}
}

// roomKey is the id of one of a visitor's rooms.
func roomKey(visitor, name string) string { return strings.TrimSuffix(visitor+" "+name, " ") }

func (rs *rooms) newRoom(name string) (*hostedRoom, error) {
	room, err := rs.openers[name]()
	if err != nil {
		return nil, err
	}
	return newHostedRoom(room, rs.log), nil
}

// find returns the room with this id, or the fallback.
func (rs *rooms) find(id string, fallback *hostedRoom) *hostedRoom {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if held := rs.byID[id]; held != nil {
		return held.room
	}
	return fallback
}

// acquire returns the room with this id, new if need be, and keeps it until release is called.
func (rs *rooms) acquire(id string) (room *hostedRoom, release func(), err error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	held := rs.byID[id]
	if held == nil {
		if len(rs.byID) >= maxRooms && !evictLongestIdle(rs.byID, rs.forget) {
			return nil, nil, errFull
		}
		held = &lease{}
	}
	if held.room == nil || held.room.hasCrashed() {
		_, name, _ := strings.Cut(id, " ")
		if room, err = rs.newRoom(name); err != nil {
			return nil, nil, err
		}
		held.room = room
	}
	rs.byID[id] = held
	held.connections++
	return held.room, func() { rs.release(id, held) }, nil
}

func (rs *rooms) release(id string, held *lease) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	held.connections--
	held.idleSince = time.Now()
	if held.expiry == nil {
		held.expiry = time.AfterFunc(roomIdleTime, func() { rs.expire(id, held) })
	}
	held.expiry.Reset(roomIdleTime)
}

func (rs *rooms) expire(id string, held *lease) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if since, idle := held.idle(); idle && time.Since(since) >= roomIdleTime && rs.byID[id] == held {
		rs.forget(id)
	}
}

// forget drops an idle room. Its timer is stopped because it would keep the room in memory.
func (rs *rooms) forget(id string) {
	rs.byID[id].expiry.Stop()
	delete(rs.byID, id)
}

func (l *lease) idle() (since time.Time, idle bool) {
	return l.idleSince, l.connections == 0
}

// evictLongestIdle makes a place in a full table, and reports false if nothing in it is idle.
func evictLongestIdle[T interface{ idle() (time.Time, bool) }](table map[string]T, evict func(id string)) bool {
	var oldestID string
	var oldest time.Time
	for id, entry := range table {
		if since, idle := entry.idle(); idle && (oldestID == "" || since.Before(oldest)) {
			oldestID, oldest = id, since
		}
	}
	if oldestID != "" {
		evict(oldestID)
	}
	return oldestID != ""
}
