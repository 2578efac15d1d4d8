package server

import (
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/shared"
)

var errNotOpen = errors.New("nobody has opened the room")

// roomKey names a shared room by its id, or one of a visitor's rooms by their id and its page. The sandbox's page is empty.
type roomKey struct{ id, page string }

func (k roomKey) shared() bool { return sharedIDPattern.MatchString(k.id) }

// rooms holds the rooms that are in memory, and forgets those that nobody has used for a while.
type rooms struct {
	// openers make a room for each page.
	openers map[string]func() (*room.Room, error)
	// sandboxName tells the stored sandboxes of these scenes from those of others.
	sandboxName string
	data        *Data // nil if nothing is stored
	log         *slog.Logger
	turns       turns
	memory      *roomMemory

	mu              sync.Mutex
	private, shared map[string]*lease
}

// lease keeps a room for as long as it has connections, and for roomIdleTime after.
type lease struct {
	room        *hostedRoom
	connections int
	idleSince   time.Time
	expiry      *time.Timer
}

func newRooms(scenes []sandbox.Scene, data *Data, memory int64, log *slog.Logger) (*rooms, error) {
	openSandbox := func() (*room.Room, error) { return sandbox.OpenScenes(scenes) }
	first, err := openSandbox()
	if err != nil {
		return nil, err
	}
	return &rooms{
		openers: map[string]func() (*room.Room, error){"": openSandbox}, sandboxName: first.Name(),
		data: data, log: log, turns: newTurns(), memory: newRoomMemory(memory),
		private: map[string]*lease{}, shared: map[string]*lease{},
	}, nil
}

// place returns a room's table, its name there and in the data folder, and the table's limit.
func (rs *rooms) place(key roomKey) (table map[string]*lease, name string, most int) {
	switch {
	case key.shared():
		return rs.shared, key.id, maxSharedRooms
	case key.page == "":
		return rs.private, key.id + " " + rs.sandboxName, maxPrivateRooms
	}
	return rs.private, key.id + " " + key.page, maxPrivateRooms
}

// opening returns a page's room as it opens, for drawing only.
func (rs *rooms) opening(page string) (*hostedRoom, error) {
	room, err := rs.openers[page]()
	if err != nil {
		return nil, err
	}
	return newHostedRoom(shared.NewHub(room), rs.log, rs.turns), nil
}

// find returns the room if it is in memory, or the fallback.
func (rs *rooms) find(key roomKey, fallback *hostedRoom) *hostedRoom {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if table, name, _ := rs.place(key); table[name] != nil {
		return table[name].room
	}
	return fallback
}

// acquire returns a room from memory or the data folder, or else a new one if it may create that.
// It keeps the room until release is called.
func (rs *rooms) acquire(key roomKey, create bool) (room *hostedRoom, release func(), err error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	table, name, most := rs.place(key)
	held := table[name]
	if held == nil || held.room.endedBy() != nil {
		records, err := rs.stored(key, name)
		switch {
		case err != nil:
			return nil, nil, err
		case held == nil && records == nil && !create:
			return nil, nil, errNotOpen
		case held == nil && len(table) >= most && !shared.EvictLongestIdle(table, (*lease).idle, func(name string) { rs.forget(table, name) }):
			return nil, nil, shared.ErrFull
		case held == nil:
			held = &lease{}
		}
		crashed := held.room != nil && errors.Is(held.room.endedBy(), errRoomCrashed)
		if held.room != nil {
			rs.memory.close(held.room)
		}
		if room, err = rs.open(key, name, records, crashed); err != nil {
			return nil, nil, err
		}
		held.room, table[name] = room, held
		rs.prune()
	}
	held.connections++
	rs.memory.setIdle(held.room, false)
	return held.room, func() { rs.release(table, name, held) }, nil
}

// stores is false for lessons, whose progress the browser keeps, and for the home page.
func (rs *rooms) stores(key roomKey) bool { return rs.data != nil && key.page == "" }

func (rs *rooms) stored(key roomKey, name string) (shared.Records, error) {
	if !rs.stores(key) {
		return nil, nil
	}
	return rs.data.load(name)
}

func (rs *rooms) open(key roomKey, name string, records shared.Records, crashed bool) (*hostedRoom, error) {
	room, err := rs.openers[key.page]()
	if err != nil {
		return nil, err
	}
	hub := shared.NewHub(room)
	if key.shared() {
		hub = shared.NewPresenterHub(room, key.id)
	}
	if records != nil {
		if err := hub.Restore(records, crashed); err != nil {
			rs.log.Warn("a stored room cannot be read", "error", err)
		}
	}
	hosted := newHostedRoom(hub, rs.log, rs.turns)
	if hosted.account = rs.memory.Open(); !room.UseBudget(hosted.account) {
		hosted.account.Close()
		return nil, shared.ErrFull
	}
	if rs.stores(key) {
		hosted.save = func(batch *shared.Batch) error { return rs.data.save(name, batch) }
	}
	return hosted, nil
}

func (rs *rooms) prune() {
	if rs.data == nil {
		return
	}
	if err := rs.data.prune(func(name string) bool { return rs.private[name] != nil || rs.shared[name] != nil }); err != nil {
		rs.log.Warn("old rooms could not be removed", "error", err)
	}
}

func (rs *rooms) release(table map[string]*lease, name string, held *lease) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	held.connections--
	rs.memory.setIdle(held.room, held.connections == 0)
	held.idleSince = time.Now()
	if held.expiry == nil {
		held.expiry = time.AfterFunc(roomIdleTime, func() { rs.expire(table, name, held) })
	}
	held.expiry.Reset(roomIdleTime)
}

func (rs *rooms) expire(table map[string]*lease, name string, held *lease) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if since, idle := held.idle(); idle && time.Since(since) >= roomIdleTime && table[name] == held {
		rs.forget(table, name)
	}
}

// forget drops an idle room. Its timer is stopped because it would keep the room in memory.
func (rs *rooms) forget(table map[string]*lease, name string) {
	table[name].expiry.Stop()
	table[name].room.ended.Store(&errForgotten)
	rs.memory.close(table[name].room)
	delete(table, name)
}

func (l *lease) idle() (since time.Time, idle bool) {
	return l.idleSince, l.connections == 0
}
