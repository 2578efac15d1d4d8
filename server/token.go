package server

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strings"
)

// socketProtocol is offered by a presenter's page, with the token as a second subprotocol.
const socketProtocol = "mqlab"

var (
	// privateIDPattern matches what rand.Text makes. A room is private because its id cannot be guessed.
	privateIDPattern = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)
	sharedIDPattern  = regexp.MustCompile(`^[0-9a-f]{20}$`)
	tokenPattern     = regexp.MustCompile(`^[0-9a-f]{32}$`)
)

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
