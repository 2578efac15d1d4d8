package server

import (
	"context"
	"io"
	"log/slog"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mqlab/mqlab/server/internal/pipetest"
)

func TestAConnectionPastTheLimitWaitsUntilASilentOneIsClosed(t *testing.T) {
	s := must(New(Options{Log: slog.New(slog.DiscardHandler)}))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		served, listener, began := make(chan error), pipetest.Listen(), time.Now()
		go func() { served <- s.Serve(ctx, listener) }()
		var silent net.Conn
		for range maxConnections {
			silent = listener.Dial()
		}
		if waited := time.Since(began); waited != 0 {
			t.Errorf("those within the limit waited %v", waited)
		}
		_ = listener.Dial().Close()
		if waited := time.Since(began); waited != peerTimeout {
			t.Errorf("one more was let in after %v", waited)
		}
		if _, err := io.ReadAll(silent); err != nil {
			t.Error(err)
		}
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
}
