package server

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// guard keeps other sites out. A page from elsewhere shows in Origin, unless its owner has pointed
// their own DNS name at this address; then it shows in Host.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		switch {
		case !s.answersTo(r.Host):
			http.Error(w, "mqlab answers only to localhost, an IP address, or a name given in --http or --url.", http.StatusForbidden)
		case !isSameOrigin(r):
			http.Error(w, "mqlab takes no requests from pages of another origin.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return net.ParseIP(name) != nil || strings.EqualFold(name, "localhost") ||
		name != "" && strings.EqualFold(name, s.HostName) || s.URL != nil && strings.EqualFold(name, s.URL.Hostname())
}

func isSameOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header == "" || err == nil && strings.EqualFold(origin.Host, r.Host)
}
