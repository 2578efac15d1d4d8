package web

import (
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/pace"
	"github.com/mqlab/mqlab/web/replay"
)

const (
	maxStandbys  = 8
	standbyGap   = 6000 // of replay.Player.Progress
	standbySlice = 1500
	standbyRest  = 20 * time.Millisecond
	// standbyBytes bounds them all together. A run that is too heavy for that has none.
	standbyBytes = 192 << 20
)

// standby is a replay parked on the way, so that a seek need not begin at the start. A world cannot be copied,
// so a seek uses one up, and later ticks play it again.
type standby struct {
	player *replay.Player
	recent recent
}

type standbys struct {
	wanted bool
	edit   int
	parked [maxStandbys]*standby
	heavy  bool // there is no memory for those of this edit
}

func (s *standbys) bytes() (sum int64) {
	for _, parked := range s.parked {
		if parked != nil {
			sum += parked.player.World.Bytes()
		}
	}
	return sum
}

func (s *standbys) drop() { clear(s.parked[:]) }

// KeepStandbys spends memory and spare time on quick seeks. It is for a host whose replays are slow, and that has few rooms.
func (r *Room) KeepStandbys() {
	r.standbys.wanted = r.study == nil // a lesson's goals must see the whole replay
}

func (r *Room) currentStandbys() *[maxStandbys]*standby {
	if s := &r.standbys; s.edit != r.edit {
		*s = standbys{wanted: s.wanted, edit: r.edit}
	}
	return &r.standbys.parked
}

// tickStandbys moves one towards its place, if the room's own player has passed that.
func (r *Room) tickStandbys(now time.Time) (wake time.Time) {
	if !r.standbys.wanted || r.player.Densest() > standbyGap { // an instant cannot be sliced, so each would stall the room
		return time.Time{}
	}
	parked := r.currentStandbys()
	fit := func() bool { return r.standbys.bytes() <= standbyBytes && r.fits() }
	for i := min(r.player.Progress()/standbyGap, maxStandbys) - 1; i >= 0 && !r.standbys.heavy; i-- {
		if parked[i] == nil {
			parked[i] = r.newStandby()
			parked[i].player.Meter = fit
		}
		player, here := parked[i].player, r.player.Position()
		if left := (i+1)*standbyGap - player.Progress(); left > 0 && player.Position().Before(here) {
			player.SetCommands(r.player.Commands())
			player.RunSome(here, min(left, standbySlice))
			if r.standbys.heavy = player.Abandoned() || !fit(); r.standbys.heavy {
				r.standbys.drop()
			}
			return now.Add(standbyRest)
		}
	}
	return time.Time{}
}

func (r *Room) newStandby() *standby {
	player, _ := replay.Play(r.parsed, nil) // the room's own player was made from the same scenario
	s := &standby{player: player}
	player.Observe = func(e event.Event) {
		if !pace.Quiet(e) {
			s.recent.note(e)
		}
	}
	return s
}

// takeStandby returns the one nearest before a position, unless the room's own player is nearer.
func (r *Room) takeStandby(to replay.Position) *standby {
	parked, best, progress := r.currentStandbys(), -1, 0
	if !to.Before(r.player.Position()) {
		progress = r.player.Progress()
	}
	for i, s := range parked {
		if s != nil && s.player.Progress() > progress && s.player.Position().Before(to) {
			best, progress = i, s.player.Progress()
		}
	}
	if best < 0 {
		return nil
	}
	s := parked[best]
	parked[best] = nil
	s.player.SetCommands(r.player.Commands())
	return s
}
