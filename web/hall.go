package web

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/mqlab/mqlab/web/words"
)

// Why a page has no place in a room.
var (
	ErrFull     = errors.New("there is no place left")
	ErrReplaced = errors.New("the page has connected again")
)

// Hall is a Room with many pages: their seats, their rights and rates, and what must be stored of it.
// The server and the Durable Object are its hosts. Like a Room it has no goroutine and no lock.
//
// After Join, Leave, a step of a Request, and a Receive that reports a change, a host calls Tick, then stores
// what Unsaved returns, and only then takes frames or answers. So whatever is acknowledged is stored.
type Hall struct {
	// Restless keeps the room ticking while nobody watches.
	Restless bool

	room             *Room
	owners, audience seats
	pictures         pictures
	changes          changes
	resting          bool
	stored           stored
	pages            pageMemory

	ownerActions, audienceSends, requestSends *rate.Limiter
}

// seats are the places of loaded pages, by viewer id. One stays while its page is cut off.
type seats map[string]*seat

type seat struct {
	viewer *Viewer
	guest  *Guest // nil while cut off
	leftAt time.Time
	// acted is the id of the page's last action on the room. It is stored, so that a restart does not repeat it.
	acted          uint64
	actions, sends *rate.Limiter
	counted        seatMemory
}

// Visitor is a page that asks for a seat. An owner may do anything: a private room's visitor, or a presenter.
type Visitor struct {
	ID, Lang string
	Owner    bool
}

// NewHall hosts a room whose audience, if it has any, only watches.
func NewHall(room *Room) *Hall {
	return &Hall{
		room: room, owners: seats{}, audience: seats{}, pictures: pictures{}, changes: changes{known: map[[2]*region]change{}},
		ownerActions: limiter(ownerActionRate), audienceSends: limiter(audienceSendRate), requestSends: limiter(pageSendRate),
		pages: pageMemory{sharers: map[*region]int{}},
	}
}

// NewSharedHall hosts a presenter's room.
func NewSharedHall(room *Room, id string) *Hall {
	room.show.shared, room.keeping.base = true, id
	h := NewHall(room)
	h.stored.dirty = true
	return h
}

func limiter(perSecond int) *rate.Limiter {
	return rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
}

// Room is for drawing a page. After any other use of it, call Tick.
func (h *Hall) Room() *Room { return h.room }

// Join seats a page, in its old seat if it has one. The error is ErrFull.
func (h *Hall) Join(visitor Visitor) (*Guest, error) {
	s, err := h.seat(visitor)
	if err != nil {
		return nil, err
	}
	if s.guest == nil && !visitor.Owner {
		h.room.show.audience++
	}
	s.guest, s.viewer.state.lang = &Guest{hall: h, seat: s}, words.For(visitor.Lang).Lang()
	s.viewer.Resume()
	clear(h.pictures)
	return s.guest, nil
}

func (h *Hall) seat(visitor Visitor) (*seat, error) {
	table, most := h.audience, MaxAudiencePages
	if visitor.Owner {
		table, most = h.owners, MaxOwnerPages
	}
	if s := table[visitor.ID]; s != nil {
		return s, nil
	}
	if len(table) >= most && !EvictLongestIdle(table, (*seat).idle, func(id string) { h.forget(table, id) }) {
		return nil, ErrFull
	}
	s := &seat{viewer: h.room.NewViewer(visitor.Lang), actions: h.ownerActions}
	if !visitor.Owner {
		s.actions, s.sends = limiter(audienceActionRate), limiter(pageSendRate)
		s.viewer.changes = &h.changes
	}
	s.viewer.pictures, s.viewer.state.audience = h.pictures, !visitor.Owner
	table[visitor.ID] = s
	return s, nil
}

func (s *seat) idle() (since time.Time, idle bool) { return s.leftAt, s.guest == nil }

// EvictLongestIdle makes a place in a full table, and reports false if nothing in it is idle.
func EvictLongestIdle[T any](table map[string]T, idle func(T) (time.Time, bool), evict func(id string)) bool {
	var oldestID string
	var oldest time.Time
	for id, entry := range table {
		if since, idle := idle(entry); idle && (oldestID == "" || since.Before(oldest)) {
			oldestID, oldest = id, since
		}
	}
	if oldestID != "" {
		evict(oldestID)
	}
	return oldestID != ""
}

// Tick is Room.Tick, but a room that nobody watches rests.
func (h *Hall) Tick(now time.Time) (wake time.Time) {
	if h.Restless || h.owners.watched(now) || h.audience.watched(now) {
		wake = h.room.Tick(now)
	}
	clear(h.pictures)
	clear(h.changes.known)
	h.resting = wake.IsZero()
	return wake
}

func (table seats) watched(now time.Time) bool {
	for _, s := range table {
		if s.guest != nil && s.guest.watching(now) {
			return true
		}
	}
	return false
}
