package server

import (
	"time"

	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/shared"
)

// The limits of the server; those of one room are in web/shared/limits.go. docs/hosting.md lists them.
const (
	// maxPrivateRooms and maxSharedRooms bound the rooms in memory, apart, so that visitors cannot keep a presenter out.
	// At the limit a new one replaces the longest idle, if any is idle.
	maxPrivateRooms = 200
	maxSharedRooms  = 20
	// roomIdleTime is how long a room stays in memory after its last connection.
	roomIdleTime = 30 * time.Minute
	// maxStoredRooms and storedRoomTime bound a data folder.
	maxStoredRooms = 1000
	storedRoomTime = 7 * 24 * time.Hour

	// MaxScenes bounds a list of scenes.
	MaxScenes = 100

	// maxSockets bounds the WebSockets of all but presenters, and maxConnections everything.
	maxSockets     = 2000
	maxConnections = 8000

	maxMessageBytes = room.MaxMessageBytes
	maxHeaderBytes  = 64 << 10
	// Only maxLongMessages may be on their way in at once that are longer than shortMessageBytes,
	// and as many pages on their way out that are longer than shortPageBytes.
	maxLongMessages   = 32
	shortMessageBytes = shared.MaxAudienceMessageBytes
	shortPageBytes    = 256 << 10

	// timePerPage is how long a room waits between ticks for each page that it has to serve.
	timePerPage = 400 * time.Microsecond

	// heartbeatInterval must stay under half the silence that socket.js takes for a cut.
	heartbeatInterval = 5 * time.Second
	// peerTimeout bounds the wait for a request, for a write and for the answer to a ping.
	peerTimeout = 30 * time.Second
	// shutdownGrace is how long requests and sockets get to finish.
	shutdownGrace = 2 * time.Second
)
