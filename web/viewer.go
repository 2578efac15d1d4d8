package web

import "time"

// Viewer is one loaded page's link to a Room. It outlives a connection, which is how a command
// that is sent again applies once. A host may drop a Viewer at any time without telling the Room.
type Viewer struct {
	link
	room  *Room
	state viewerState
	// pictures are its Hall's, if it is in one, and so are changes if it is of the audience.
	pictures pictures
	changes  *changes
}

// NewViewer returns a viewer whose first frame is whole.
func (r *Room) NewViewer(lang string) *Viewer {
	return &Viewer{room: r, state: r.newViewerState(lang)}
}

// Receive takes one message from the page, and ignores one that is malformed or already applied.
// It reports whether the room may have changed, in which case the host calls Tick.
func (v *Viewer) Receive(now time.Time, msg []byte) (changed bool) {
	message, fresh := v.read(msg)
	if fresh {
		v.take(now, message)
	}
	return fresh
}

func (v *Viewer) take(now time.Time, message pageMessage) {
	if message.Hello != nil {
		v.room.greet(*message.Hello)
		v.state.copy.greeted = true
		return
	}
	v.applied = message.ID
	if message.Control != "" {
		v.applyControl(now, message.Control, message.Value)
	} else {
		v.applyCommand(now, message.Command)
	}
}

// Resume makes the next frame whole and forgets the one in flight. Hosts call it on a new connection.
func (v *Viewer) Resume() {
	v.inFlight = false
	v.sent = nil
}

// Frame returns the next frame, or nil if nothing has changed or the last one is unacknowledged.
// So a slow page skips frames and never queues them.
func (v *Viewer) Frame() []byte { return v.nextFrame(v.render, v.changes) }
