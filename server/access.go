package server

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strings"

	"github.com/mqlab/mqlab/web/shared"
)

// socketProtocol is offered by a presenter's page, with the token as a second subprotocol.
const socketProtocol = "mqlab"

var (
	// privateIDPattern matches what rand.Text makes. A room is private because its id cannot be guessed.
	privateIDPattern = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)
	sharedIDPattern  = regexp.MustCompile(`^[0-9a-f]{20}$`)
	tokenPattern     = regexp.MustCompile(`^[0-9a-f]{32}$`)
)

// access is what a request may do with the room that it names.
type access struct {
	key roomKey
	// owner may change anything. A presenter is an owner by token.
	owner, presenter bool
}

// access reports false if the id is no room's.
func (s *Server) access(r *http.Request) (access, bool) {
	key := roomKey{id: r.PathValue("room")}
	switch {
	case s.isPermanent(key.id):
		owner := s.ownsPermanent(r)
		return access{key, owner, owner}, true
	case key.shared():
		presenter := roomOf(tokenIn(r)) == key.id
		return access{key, presenter, presenter}, true
	}
	key.page = r.URL.Query().Get("page")
	return access{key: key, owner: true}, privateIDPattern.MatchString(key.id)
}

func (a access) messageBytes() int64 {
	if a.owner {
		return maxMessageBytes
	}
	return shared.MaxAudienceMessageBytes
}

func newToken() string {
	var token [16]byte
	_, _ = rand.Read(token[:]) // it never fails
	return hex.EncodeToString(token[:])
}

// roomOf is the id of the shared room that a token presents, or empty. So no token is stored, and a presenter
// can open the same link again on a server that has lost the room. wasm/worker/index.js does the same.
func roomOf(token string) string {
	if !tokenPattern.MatchString(token) {
		return ""
	}
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:10])
}

func tokenIn(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	_, token, _ := strings.Cut(r.Header.Get("Sec-WebSocket-Protocol"), ",")
	return strings.TrimSpace(token)
}
