package web

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/a-h/templ"
)

// region is a part of the page that is sent whole whenever its HTML changes.
type region struct {
	name    string
	content templ.Component
}

// Viewer is one loaded page's link to a Room. It outlives a connection, which is how a command
// that is sent again applies once. A host may drop a Viewer at any time without telling the Room.
type Viewer struct {
	room  *Room
	state viewerState
	// pictures are its Hall's, if it is in one, and so are changes if it is of the audience.
	pictures pictures
	changes  *changes

	applied  uint64 // the id of the last command or control
	frame    uint64 // the number of the last frame
	inFlight bool
	sent     *sentPicture // nil when the page may hold anything
}

// sentPicture is what the page holds once it has the last frame.
type sentPicture struct {
	applied uint64
	stage   []byte
	regions map[string]string // never changed, so it can be shared
	first   *region           // see changes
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

// read notes an acknowledgement, and reports whether the message holds anything else that is new.
func (v *Viewer) read(msg []byte) (message pageMessage, fresh bool) {
	if len(msg) > MaxMessageBytes || json.Unmarshal(msg, &message) != nil {
		return message, false
	}
	if message.Ack == v.frame {
		v.inFlight = false
	}
	return message, message.Hello != nil || message.ID > v.applied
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
func (v *Viewer) Frame() []byte {
	if v.inFlight {
		return nil
	}
	header := frameHeader{Frame: v.frame + 1, Applied: v.applied, Whole: v.sent == nil}
	if header.Whole {
		v.sent = &sentPicture{regions: map[string]string{}}
	}
	regions, state := v.render(header.Whole)
	header.Stage = mustJSON(state)
	var html []byte
	header.Regions, html = v.changes.update(v.sent, regions)
	if !header.Whole && len(header.Regions) == 0 && v.sent.applied == v.applied && bytes.Equal(v.sent.stage, header.Stage) {
		return nil
	}
	v.sent.applied, v.sent.stage = v.applied, header.Stage
	if state.Motions != nil { // that they are over is no news, and needs no frame
		state.Motions = nil
		v.sent.stage = mustJSON(state)
	}
	v.frame, v.inFlight = header.Frame, true
	return encodeFrame(header, html)
}

// update renders the regions, and returns and remembers those that differ from the picture.
func (p *sentPicture) update(regions []region) ([]regionHeader, []byte) {
	changed := []regionHeader{}
	var html []byte
	before := p.regions
	p.regions = make(map[string]string, len(regions)) // a region that comes back is sent anew
	for _, r := range regions {
		fresh := string(r.draw())
		p.regions[r.name] = fresh
		if old, known := before[r.name]; !known || old != fresh {
			html = append(html, fresh...)
			changed = append(changed, regionHeader{Name: r.name, Length: len(fresh)})
		}
	}
	return changed, html
}
