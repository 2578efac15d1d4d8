package server

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/pages"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/shared"
)

// PermanentRoom is a room with a name, for a world that something else runs too. It has the page /NAME/,
// never rests or expires, and is not stored. On a public server, changing it takes its token.
type PermanentRoom struct {
	// Command, if set, carries out the commands of the HTTP API and returns the virtual ms. No lock is held.
	Command func(context.Context, scenario.Command) (int64, error)

	name, token string
	hosted      *hostedRoom
}

// NewPermanentRoom hosts a room. If around is not nil it wraps every use of the room, under the room's own lock.
func NewPermanentRoom(name string, r *room.Room, around func(work func())) *PermanentRoom {
	hub := shared.NewHub(r)
	hub.AlwaysTicks = true
	hosted := newHostedRoom(hub, slog.Default(), newTurns())
	if hosted.around = around; around == nil {
		hosted.around = func(work func()) { work() }
	}
	return &PermanentRoom{name: name, token: newToken(), hosted: hosted}
}

// Token is new at each start. A page takes it as #presenter=TOKEN, and the HTTP API as a bearer token.
func (p *PermanentRoom) Token() string { return p.token }

// Wake has the room ticked and its pages brought up to date. It never blocks.
func (p *PermanentRoom) Wake() { go p.hosted.wake() }

// Do gives work the room, and then ticks it.
func (p *PermanentRoom) Do(work func(*room.Room) error) error {
	return p.hosted.change(func() error { return work(p.hosted.hub.Room()) })
}

// Close ends the room, which would otherwise go on ticking. Call it once the server has stopped.
func (p *PermanentRoom) Close() {
	h := p.hosted
	h.mu.Lock()
	defer h.mu.Unlock()
	h.ended.Store(&errForgotten)
	h.wakeAt(time.Time{})
}

func (s *Server) isPermanent(id string) bool { return s.Permanent != nil && id == s.Permanent.name }

// acquire is rooms.acquire, which does not know the permanent room.
func (s *Server) acquire(key roomKey, create bool) (room *hostedRoom, release func(), err error) {
	if s.isPermanent(key.id) {
		return s.Permanent.hosted, func() {}, nil
	}
	return s.rooms.acquire(key, create)
}

func (s *Server) routePermanent(mux *http.ServeMux) {
	for pattern, handler := range s.Routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodGet && r.Method != http.MethodHead && !s.ownsPermanent(r) {
				WriteError(w, shared.Refusal("presenter-only"))
				return
			}
			handler.ServeHTTP(w, r)
		})
	}
	if s.Permanent == nil {
		return
	}
	for _, lang := range pages.Languages {
		p := page{Address: pages.Address{Lang: lang, Path: s.Permanent.name + "/"}, draw: pages.Room}
		host := pages.Host{Socket: p.Socket(s.Permanent.name), Live: true}
		if s.Public {
			host.Sharing.RoomID = s.Permanent.name
		}
		mux.HandleFunc("GET /"+p.URL()+"{$}", func(w http.ResponseWriter, r *http.Request) {
			html, err := s.Permanent.hosted.page(r.Context(), p, host)
			s.sendPage(w, r, host, html, err)
		})
	}
}

// ownsPermanent compares hashes, which tell nothing of the token by their timing.
func (s *Server) ownsPermanent(r *http.Request) bool {
	return !s.Public || s.Permanent != nil && roomOf(tokenIn(r)) == roomOf(s.Permanent.token)
}
