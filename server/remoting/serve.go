package remoting

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"
)

// Limits on connections.
const (
	maxConnections = 256
	// idleTime is RocketMQ's own. Clients send something every 30 s, and dial again when they need to.
	idleTime = 120 * time.Second
	// writeTime is how long a client may leave its replies unread. It has given up on them by then.
	writeTime = 30 * time.Second
)

// Serve takes the connections of a TCP listener until the context ends. Then it closes them and the listener, and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	defer serving.Wait()
	defer cancel()
	serving.Go(func() {
		<-ctx.Done()
		_ = listener.Close()
	})
	room := make(chan struct{}, maxConnections)
	for {
		socket, err := listener.Accept()
		switch {
		case err != nil && ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil: // such as too many open files, which passes
			s.log.Warn("a RocketMQ client could not be accepted", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		select {
		case room <- struct{}{}:
			serving.Go(func() {
				s.serveConn(ctx, socket)
				<-room
			})
		default:
			s.log.Warn("a RocketMQ client was turned away: too many are connected", "client", socket.RemoteAddr(), "limit", maxConnections)
			_ = socket.Close()
		}
	}
}
