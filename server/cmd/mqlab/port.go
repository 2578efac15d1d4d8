package main

import (
	"context"
	"errors"
	"net"
	"time"
)

// answerTime bounds the wait for a port to answer. One that listens does at once, but Windows takes 2 s to say that none does.
const answerTime = 100 * time.Millisecond

var errPortTaken = errors.New("the port is in use")

// binder is net.ListenConfig, or a test's stand-in for another system.
type binder interface {
	Listen(ctx context.Context, network, address string) (net.Listener, error)
}

// listenIfFree gives errPortTaken for a port that answers or cannot be bound. Binding alone would not tell:
// macOS and Windows let 127.0.0.1:9876 be bound beside another program's *:9876, whose local clients then come here.
func listenIfFree(ctx context.Context, system binder, host, port string) (net.Listener, error) {
	if port != "0" && answers(ctx, host, port) {
		return nil, errPortTaken
	}
	listener, err := system.Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if errors.Is(err, errAddressInUse) {
		return nil, errPortTaken
	}
	return listener, err
}

// answers tries a port of this machine. For every interface it tries loopback.
func answers(ctx context.Context, host, port string) bool {
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	// Only an address of this machine can be dialled from, so a mistyped host is never contacted.
	own, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		return false
	}
	dialer := net.Dialer{Timeout: answerTime, LocalAddr: own}
	socket, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(own.IP.String(), port))
	if err != nil {
		return false
	}
	_ = socket.Close()
	return true
}
