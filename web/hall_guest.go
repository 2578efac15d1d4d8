package web

import (
	"slices"
	"time"

	"github.com/mqlab/mqlab/web/stage"
)

// Guest is one connection's hold on a seat.
type Guest struct {
	hall *Hall
	seat *seat
	// unseenSince is when the last frame was taken, until the page next speaks.
	unseenSince time.Time
}

// Leave frees the seat for the page's next connection.
func (g *Guest) Leave(now time.Time) {
	if g.seat.guest != g {
		return
	}
	g.seat.guest, g.seat.leftAt = nil, now
	g.seat.viewer.Resume() // its next frame is whole in any case, so the picture need not be kept
	g.hall.recount(g.seat, 0)
	g.hall.room.fits()
	if g.seat.viewer.state.audience {
		g.hall.room.show.audience--
	}
}

// Frame is Viewer.Frame. The error is ErrReplaced, or ErrFull if there is no memory for the page. Then the host hangs up.
func (g *Guest) Frame(now time.Time) ([]byte, error) {
	if g.seat.guest != g {
		return nil, ErrReplaced
	}
	g.hall.room.fit()
	frame := g.seat.viewer.Frame()
	if frame == nil {
		return nil, nil
	}
	g.unseenSince = now
	if !g.fits(len(frame)) {
		return nil, ErrFull
	}
	return frame, nil
}

// fits counts the page's memory anew. An owner who does not fit takes the place of the world, so as to be able to restart it.
// A page that still does not fit is let go with all that it made its viewer keep.
func (g *Guest) fits(frameBytes int) bool {
	r, v := g.hall.room, g.seat.viewer
	if g.hall.recount(g.seat, frameBytes); r.fits() || !v.state.audience && r.Shelve() && r.fits() {
		return true
	}
	v.Resume()
	v.state.choices, v.state.inquiry, v.state.editor, v.state.refusal = map[string]string{}, inquiry{}, stage.EditorAnswer{}, nil
	g.hall.recount(g.seat, 0)
	return false
}

// Unanswered reports whether the page has acted since its last frame.
func (g *Guest) Unanswered() bool {
	v := g.seat.viewer
	return v.sent == nil || v.sent.applied != v.applied
}

// watching is false for a hidden tab, which paints nothing and so acknowledges no frame.
func (g *Guest) watching(now time.Time) bool {
	return g.unseenSince.IsZero() || now.Sub(g.unseenSince) < unseenTime
}

// Receive is Viewer.Receive within the page's rights. If it reports no change, only this page may have a new frame.
func (g *Guest) Receive(now time.Time, text []byte) (changed bool) {
	if g.seat.guest != g {
		return false
	}
	h, v := g.hall, g.seat.viewer
	wakes := h.resting && (!g.watching(now) || h.room.shelved())
	g.unseenSince = time.Time{}
	message, fresh := v.read(text)
	switch {
	case !fresh:
		return wakes
	case message.Hello != nil:
		return g.greet(now, message) || wakes
	}
	defer func() { g.fits(int(g.seat.counted.frame)) }()
	if err := g.admit(now, message); err != nil {
		v.applied, v.state.refusal = message.ID, err
		return wakes
	}
	v.take(now, message)
	if message.personal() && h.room.study == nil { // a lesson ticks at any control
		return wakes
	}
	clear(h.pictures)
	g.seat.acted, h.stored.dirty = message.ID, true
	return true
}

// greet ignores an audience, which has no say in what the room holds and is sent nothing to save.
func (g *Guest) greet(now time.Time, message pageMessage) (changed bool) {
	h, v := g.hall, g.seat.viewer
	if v.state.audience || v.state.copy.greeted {
		return false
	}
	edit := h.room.edit
	v.take(now, message)
	clear(h.pictures)
	h.stored.dirty = h.stored.dirty || h.room.edit != edit
	return true
}

func (g *Guest) admit(now time.Time, message pageMessage) error {
	switch {
	case !g.seat.actions.AllowN(now, 1):
		return refuse("too-fast")
	case !g.seat.viewer.state.audience || message.personal():
		return nil
	case message.Control != "":
		return refuse("presenter-only")
	}
	command, err := parseForm(message.Command)
	if err != nil {
		return err
	}
	return g.hall.admitAudience(now, command, g.seat.sends)
}

func (m pageMessage) personal() bool { return slices.Contains(personalControls, m.Control) }
