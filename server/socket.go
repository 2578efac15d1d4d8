package server

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/coder/websocket"
)

var viewerIDPattern = regexp.MustCompile(`^[\w-]{1,64}$`)

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	roomID, viewerID := r.PathValue("room"), r.URL.Query().Get("viewer")
	if !roomIDPattern.MatchString(roomID) || !viewerIDPattern.MatchString(viewerID) {
		http.Error(w, "The room or viewer id is malformed.", http.StatusBadRequest)
		return
	}
	name := r.URL.Query().Get("page")
	if s.rooms.openers[name] == nil {
		http.Error(w, "There is no such page.", http.StatusNotFound)
		return
	}
	s.sockets.Add(1)
	defer s.sockets.Done()
	// Context takeover would keep a compressor for each viewer, which is slow with many of them.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{CompressionMode: websocket.CompressionNoContextTakeover})
	if err != nil {
		return // Accept has answered
	}
	socket.SetReadLimit(maxMessageBytes)
	cause := s.attend(r.Context(), socket, roomKey(roomID, name), viewerID, r.URL.Query().Get("lang"))
	_ = socket.Close(closeStatus(cause), "")
}

// closeStatus is how the page learns the cause; a browser hides the status of a refused handshake.
func closeStatus(cause error) websocket.StatusCode {
	switch {
	case errors.Is(cause, errFull):
		return websocket.StatusTryAgainLater
	case errors.Is(cause, errRoomCrashed):
		return websocket.StatusInternalError
	default:
		return websocket.StatusGoingAway
	}
}

// attend carries messages and frames between a socket and its room, and returns why it ended.
func (s *Server) attend(ctx context.Context, socket *websocket.Conn, roomID, viewerID, lang string) error {
	room, release, err := s.rooms.acquire(roomID)
	if err != nil {
		return err
	}
	defer release()
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	c, err := room.join(viewerID, lang, hangUp)
	if err != nil {
		return err
	}
	defer room.leave(c)

	go func() { hangUp(readMessages(ctx, socket, room, c)) }()
	go func() { hangUp(writeFrames(ctx, socket, room, c)) }()
	go func() { hangUp(keepAlive(ctx, socket)) }()
	<-ctx.Done()
	return context.Cause(ctx)
}

// readMessages ends when the socket closes. Cancelling a read would drop it with no close status.
func readMessages(ctx context.Context, socket *websocket.Conn, room *hostedRoom, c *connection) error {
	for {
		_, message, err := socket.Read(context.WithoutCancel(ctx))
		if err != nil {
			return err
		}
		if err := room.receive(c, message); err != nil {
			return err
		}
	}
}

func writeFrames(ctx context.Context, socket *websocket.Conn, room *hostedRoom, c *connection) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-c.changed:
		}
		frame, err := room.frame(c)
		if frame != nil {
			err = withPeerTimeout(ctx, func(ctx context.Context) error {
				return socket.Write(ctx, websocket.MessageBinary, frame)
			})
		}
		if err != nil {
			return err
		}
	}
}

// keepAlive lets both ends notice a silent cut. Scripts cannot see pings, so the page gets an empty text.
func keepAlive(ctx context.Context, socket *websocket.Conn) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(heartbeatInterval):
		}
		err := withPeerTimeout(ctx, func(ctx context.Context) error {
			return errors.Join(socket.Write(ctx, websocket.MessageText, nil), socket.Ping(ctx))
		})
		if err != nil {
			return err
		}
	}
}

func withPeerTimeout(ctx context.Context, exchange func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), peerTimeout)
	defer cancel()
	return exchange(ctx)
}
