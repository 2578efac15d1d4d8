// Package server hosts rooms over HTTP and WebSocket, and exports the static site.
// It is not for outside use.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"sync"

	"github.com/mqlab/mqlab/server/course"
	"github.com/mqlab/mqlab/web"
)

const roomCookie = "mqlab_room"

// roomIDPattern matches what rand.Text makes. A room is private because its id cannot be guessed.
var roomIDPattern = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// Options configure a Server.
type Options struct {
	Scenario []byte // what each sandbox opens on; nil for the default scene
	Course   course.Course
	HostName string // a name that visitors may use, besides localhost and IP addresses
	Log      *slog.Logger
}

// Server gives each visitor a private room.
type Server struct {
	hostName string
	rooms    *rooms
	assets   map[string]asset
	pages    []page
	sockets  sync.WaitGroup
}

// New returns a server, or the reason why the scenario cannot be opened.
func New(options Options) (*Server, error) {
	rooms := newRooms(options.Scenario, options.Log)
	if _, err := rooms.newRoom(""); err != nil {
		return nil, err
	}
	pages := allPages(options.Course)
	for _, p := range pages {
		if p.open != nil {
			rooms.openers[p.roomName()] = p.open
		}
	}
	assets, err := loadAssets()
	if err != nil {
		return nil, err
	}
	return &Server{hostName: options.HostName, rooms: rooms, assets: assets, pages: pages}, nil
}

// Serve answers on the listener until ctx ends, then closes every connection and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	httpServer := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    peerTimeout,
		WriteTimeout:   peerTimeout,
		MaxHeaderBytes: maxHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		return httpServer.Close()
	}
	// Shutdown does not wait for WebSockets, which are saying goodbye because ctx has ended.
	go func() {
		s.sockets.Wait()
		cancel()
	}()
	<-grace.Done()
	return nil
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, p := range s.pages {
		opening := sync.OnceValues(func() (*hostedRoom, error) { return s.rooms.newRoom(p.roomName()) })
		mux.HandleFunc("GET /"+p.URL()+"{$}", func(w http.ResponseWriter, r *http.Request) { s.servePage(w, r, p, opening) })
	}
	mux.HandleFunc("GET /static/{path...}", s.serveAsset)
	mux.HandleFunc("GET /api/rooms/{room}/socket", s.serveSocket)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "ok\n")
	})
	return s.guard(mux)
}

// servePage draws the visitor's room. Only a socket creates one, so a crawler costs no memory:
// a visitor who has none yet sees the page's opening, which is never ticked.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request, p page, opening func() (*hostedRoom, error)) {
	id := rand.Text()
	if cookie, err := r.Cookie(roomCookie); err == nil && roomIDPattern.MatchString(cookie.Value) {
		id = cookie.Value
	}
	host := web.Host{Socket: p.Root() + "api/rooms/" + id + "/socket" + p.socketQuery()}
	var html []byte
	fresh, err := opening()
	if err == nil {
		html, err = s.rooms.find(roomKey(id, p.roomName()), fresh).page(r.Context(), p, host)
	}
	if errors.Is(err, errRoomCrashed) {
		html, err = fresh.page(r.Context(), p, host)
	}
	if err != nil {
		http.Error(w, fmt.Sprintf("The page could not be drawn: %v.", err), http.StatusInternalServerError)
		return
	}
	http.SetCookie(w, &http.Cookie{Name: roomCookie, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	w.Header().Set("Content-Security-Policy", host.ContentSecurityPolicy()+"; frame-ancestors 'none'")
	w.Header().Set("Cache-Control", "no-store")
	newAsset(html).serve(w, r, "index.html")
}
