// Package pipetest is a TCP listener in memory, so that a test under testing/synctest need not wait for a timeout.
// It is not for outside use.
package pipetest

import (
	"net"
	"sync"
)

// Listener hands out the far ends of what Dial returns. A write blocks until the other end reads.
type Listener struct {
	dialled chan net.Conn
	closed  chan struct{}
	closing sync.Once
}

// Listen returns an open listener.
func Listen() *Listener { return &Listener{dialled: make(chan net.Conn), closed: make(chan struct{})} }

// Dial waits until the connection is accepted, or the listener is closed.
func (l *Listener) Dial() net.Conn {
	near, far := net.Pipe()
	select {
	case l.dialled <- conn{far}:
	case <-l.closed:
		_ = far.Close()
	}
	return near
}

// Accept implements net.Listener.
func (l *Listener) Accept() (net.Conn, error) {
	select {
	case c := <-l.dialled:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// Close implements net.Listener.
func (l *Listener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

// Addr implements net.Listener.
func (*Listener) Addr() net.Addr { return loopback }

var loopback = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}

type conn struct{ net.Conn }

func (conn) LocalAddr() net.Addr  { return loopback }
func (conn) RemoteAddr() net.Addr { return loopback }
