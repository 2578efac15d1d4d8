package web

import (
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// maxPostponed bounds the commands that wait for the end of a trip.
const maxPostponed = 64

// trip is a jump of the clock, made a slice at each tick.
type trip struct {
	to        replay.Position
	hunt      *hunt // if set, it decides where the trip ends
	postponed []scenario.Command

	// A shelved trip has no world yet. It needs so many bytes for one, and is refused while they are not free.
	shelved, refused bool
	needs            int64
}

func (t *trip) postpone(command scenario.Command) error {
	size := len(scenario.FormatCommand(command))
	for _, earlier := range t.postponed {
		size += len(scenario.FormatCommand(earlier))
	}
	if len(t.postponed) == maxPostponed || size > replay.MaxCommandBytes {
		return refuse("travelling")
	}
	t.postponed = append(t.postponed, command)
	return nil
}

// recent is what a room must know of the events so far to narrate and step back after a jump.
type recent struct {
	moment, earlier int64       // the last two instants that had something to tell
	headline        event.Event // the weightiest event of the last
	message         int         // the last one sent
	cut             event.Event // the last refusal of a script line or a repeated send at a limit
}

func (r *recent) note(e event.Event) {
	if e.Kind == event.Sending {
		r.message = e.Message
	}
	if e.Kind == event.Refused && slices.Contains(limitCodes, e.Reason) {
		r.cut = e
	}
	if e.T != r.moment {
		r.earlier, r.moment, r.headline = r.moment, e.T, e
	} else if r.headline.ID == 0 || words.Weight(e) > words.Weight(r.headline) {
		r.headline = e
	}
}

// use makes a player the room's.
func (r *Room) use(player *replay.Player, soFar recent) {
	r.player, r.world, r.recent, r.told = player, player.World, soFar, telling{}
	player.Observe = r.observe
	r.study.follow(r)
	player.Meter = r.fits
	r.repace()
}

// repace gives the room a pacer that starts from the present, with the choices of the one before.
func (r *Room) repace() {
	old := r.pacer
	r.jump, r.pacer = r.jump+1, pace.New(r.player, r.tell)
	if old != nil {
		r.pacer.SetSpeed(old.Speed())
		r.pacer.SetPaused(old.Paused())
	}
}

func (r *Room) observe(e event.Event) {
	if r.trip != nil && r.trip.hunt != nil && r.trip.hunt.suspects(e) {
		r.player.Stop()
	}
	if !pace.Quiet(e) {
		r.track.Note(e)
		r.recent.note(e)
	}
}

// travel does one slice of the trip, if there is one.
func (r *Room) travel(now time.Time) {
	r.fit() // a control may have moved the world since the last tick
	defer r.fit()
	switch {
	case r.trip == nil:
	case r.trip.shelved:
		r.unshelve()
	case r.trip.hunt != nil:
		r.huntOn(now)
	case r.player.RunTo(r.trip.to):
		r.arrive(now)
	}
}

// arrive ends the trip wherever the world stands.
func (r *Room) arrive(now time.Time) {
	if r.player.Abandoned() {
		return
	}
	postponed := r.trip.postponed
	r.trip, r.told = nil, telling{latest: r.recent.message}
	if headline := r.recent.headline; headline.ID != 0 {
		r.told.event = &headline
	}
	r.repace()
	for _, command := range postponed {
		if err := r.apply(now, command); err != nil {
			r.note = stage.Note{Kind: stage.Refused, Err: err}
		}
	}
}

// goTo sets off for a position. One that lies behind is reached by replay from the start.
func (r *Room) goTo(to replay.Position) error {
	r.reach = max(r.reach, r.world.Now())
	if r.shelved() {
		if to.Before(r.trip.to) { // an earlier world may well be smaller
			r.reach, r.trip.needs = max(r.reach, r.trip.to.Now), engine.StartBytes(r.parsed)
		}
		r.trip.refused = false
	} else if to.Before(r.player.Position()) {
		player, err := replay.Play(r.parsed, r.player.Commands())
		if err != nil {
			return err
		}
		r.use(player, recent{})
	}
	if r.trip == nil {
		r.trip = &trip{}
	}
	r.trip.to, r.trip.hunt, r.note = to, nil, stage.Note{}
	return nil
}

// seek pauses at a virtual ms, after all that happens in it.
func (r *Room) seek(value string) error {
	t, err := strconv.ParseInt(value, 10, 64)
	if err != nil || t < 0 || t > replay.EndOfTime {
		return refuse("bad-moment")
	}
	r.pacer.SetPaused(true)
	return r.goTo(r.Recording().At(t))
}

// stepBack pauses before a command that was given at this instant, or else at the last instant with something to tell.
func (r *Room) stepBack() error {
	if r.trip != nil {
		return nil
	}
	r.pacer.SetPaused(true)
	here := r.Recording()
	switch past, now := here.Past(), here.Position.Now; {
	case len(past) > 0 && past[len(past)-1].At == now:
		return r.goTo(replay.Position{Now: now, Applied: len(past) - 1})
	case r.recent.moment < now:
		return r.goTo(here.At(r.recent.moment))
	default:
		return r.goTo(here.At(r.recent.earlier))
	}
}

// advance is not recorded, since the position holds the time.
func (r *Room) advance(by time.Duration) error {
	here := r.Recording()
	to := here.Position.Now + by.Milliseconds()
	if to > replay.EndOfTime {
		return refuse("end-of-time")
	}
	return r.goTo(here.At(to))
}

// pause also ends a trip where it has got to.
func (r *Room) pause(now time.Time) {
	if r.pacer.SetPaused(true); r.trip != nil && !r.shelved() {
		r.reach = max(r.reach, r.Recording().Position.Now)
		r.arrive(now)
	}
}

func (r *Room) timeline() stage.Timeline {
	work := r.work()
	timeline := stage.Timeline{
		Stops: r.track.Stops, Now: work.Position.Now, End: work.End().Now, InPast: work.Position.Before(work.End()),
		Seeking: r.trip != nil && r.shortage() == nil, Note: r.note, CanRedo: r.history.redo != nil, SavedAs: r.keeping.base,
	}
	if undos := r.history.undos; len(undos) > 0 {
		timeline.Undoes = undos[len(undos)-1].cause
	}
	if skipped := r.player.Skipped(); len(skipped) > r.history.skipsDismissed {
		timeline.Skipped = skipped
	}
	return timeline
}
