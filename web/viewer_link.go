package web

import (
	"bytes"
	"encoding/json"

	"github.com/a-h/templ"
)

// link is a Viewer's or a Figure's end of the protocol: an id applies once, and one frame is in flight.
type link struct {
	applied  uint64 // the id of the last command or control
	frame    uint64 // the number of the last frame
	inFlight bool
	sent     *sentPicture // nil when the page may hold anything
}

// region is a part of the page that is sent whole whenever its HTML changes.
type region struct {
	name    string
	content templ.Component
}

// sentPicture is what the page holds once it has the last frame.
type sentPicture struct {
	applied uint64
	stage   []byte
	regions map[string]string // never changed, so it can be shared
	first   *region           // see changes
}

// read notes an acknowledgement, and reports whether the message holds anything else that is new.
func (l *link) read(msg []byte) (message pageMessage, fresh bool) {
	if len(msg) > MaxMessageBytes || json.Unmarshal(msg, &message) != nil {
		return message, false
	}
	if message.Ack == l.frame {
		l.inFlight = false
	}
	return message, message.Hello != nil || message.ID > l.applied
}

// nextFrame is nil if nothing has changed or the last frame is unacknowledged. Only an audience has changes to share.
func (l *link) nextFrame(render func(whole bool) ([]region, stageState), shared *changes) []byte {
	if l.inFlight {
		return nil
	}
	header := frameHeader{Frame: l.frame + 1, Applied: l.applied, Whole: l.sent == nil}
	if header.Whole {
		l.sent = &sentPicture{regions: map[string]string{}}
	}
	regions, state := render(header.Whole)
	header.Stage = mustJSON(state)
	var html []byte
	header.Regions, html = shared.update(l.sent, regions)
	if !header.Whole && len(header.Regions) == 0 && l.sent.applied == l.applied && bytes.Equal(l.sent.stage, header.Stage) {
		return nil
	}
	l.sent.applied, l.sent.stage = l.applied, header.Stage
	if state.Motions != nil { // that they are over is no news, and needs no frame
		state.Motions = nil
		l.sent.stage = mustJSON(state)
	}
	l.frame, l.inFlight = header.Frame, true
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
