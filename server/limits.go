package server

import (
	"time"

	"github.com/mqlab/mqlab/web"
)

// Every limit of the server. docs/hosting.md lists them.
const (
	// maxRooms bounds the rooms held. At the limit a new one replaces the longest idle, if any is idle.
	maxRooms = 200
	// maxViewersPerRoom bounds the loaded pages that a room remembers, in the same way.
	maxViewersPerRoom = 16
	// roomIdleTime is how long a room outlives its last connection.
	roomIdleTime = 30 * time.Minute
	// unseenTime is how long a room plays on while no page paints its frames. worker.js has the same.
	unseenTime = 2 * time.Second

	maxMessageBytes = web.MaxMessageBytes
	maxHeaderBytes  = 64 << 10

	// heartbeatInterval must stay under half the silence that socket.js takes for a cut.
	heartbeatInterval = 5 * time.Second
	// peerTimeout bounds the wait for a request, for a write and for the answer to a ping.
	peerTimeout = 30 * time.Second
	// shutdownGrace is how long requests and sockets get to finish.
	shutdownGrace = 2 * time.Second
)
