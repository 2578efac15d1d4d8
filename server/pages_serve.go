package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/mqlab/mqlab/web/pages"
)

const roomCookie = "mqlab_room"

// servePage draws the visitor's room. Only a socket creates one, so a crawler costs no memory:
// a visitor who has none yet sees the page's opening, which is never ticked.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request, p page, opening func() (*hostedRoom, error)) {
	id := rand.Text()
	if cookie, err := r.Cookie(roomCookie); err == nil && privateIDPattern.MatchString(cookie.Value) {
		id = cookie.Value
	}
	host := pages.Host{Socket: p.Root() + "api/rooms/" + id + "/socket" + p.socketQuery(), Live: s.Permanent != nil}
	if p.Path == sandboxPath {
		host.Sharing.API = p.Root() + roomsAPIPath
	}
	html, err := s.draw(r.Context(), roomKey{id, p.roomName()}, p, host, opening)
	http.SetCookie(w, &http.Cookie{Name: roomCookie, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	s.sendPage(w, r, host, html, err)
}

func (s *Server) draw(ctx context.Context, key roomKey, p page, host pages.Host, opening func() (*hostedRoom, error)) ([]byte, error) {
	fresh, err := opening()
	if err != nil {
		return nil, err
	}
	room := s.rooms.find(key, fresh)
	html, err := room.page(ctx, p, host)
	if room.endedBy() != nil {
		return fresh.page(ctx, p, host)
	}
	return html, err
}

func (s *Server) sendPage(w http.ResponseWriter, r *http.Request, host pages.Host, html []byte, err error) {
	if err != nil {
		http.Error(w, fmt.Sprintf("The page could not be drawn: %v.", err), http.StatusInternalServerError)
		return
	}
	done, err := s.outgoing.admit(len(html) > shortPageBytes)
	if err != nil {
		http.Error(w, "The server is full. Try again in a moment. 服务器已满，请稍后再试。", http.StatusServiceUnavailable)
		return
	}
	defer done()
	w.Header().Set("Content-Security-Policy", host.ContentSecurityPolicy()+"; frame-ancestors 'none'")
	w.Header().Set("Cache-Control", "no-store")
	newAsset(html).serve(w, r, "index.html")
}
