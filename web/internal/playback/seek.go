package playback

import (
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/narration"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/refusal"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// maxPostponed bounds the commands that wait for the end of a seek.
const maxPostponed = 64

// seek is a jump of the clock, made a slice at each tick.
type seek struct {
	to        replay.Position
	until     *runUntil // if set, it decides where the seek ends
	postponed []scenario.Command

	// A suspended seek has no world yet. It needs so many bytes for one, and is denied while they are not free.
	suspended, denied bool
	needs             int64
}

func (s *seek) postpone(command scenario.Command) error {
	size := len(scenario.FormatCommand(command))
	for _, earlier := range s.postponed {
		size += len(scenario.FormatCommand(earlier))
	}
	if len(s.postponed) == maxPostponed || size > replay.MaxCommandBytes {
		return refusal.New("travelling")
	}
	s.postponed = append(s.postponed, command)
	return nil
}

// Seeking reports whether the world is on its way somewhere: it is either Replaying or RunningUntil.
func (t *Timeline) Seeking() bool { return t.seek != nil }

// Replaying reports whether the world is still on its way to the position of the recording. Commands wait meanwhile.
func (t *Timeline) Replaying() bool { return t.seek != nil && t.seek.until == nil }

// RunningUntil reports whether the world is on its way to an event. A command ends that.
func (t *Timeline) RunningUntil() bool { return t.seek != nil && t.seek.until != nil }

// Postponed lists the commands that wait for the end of a replay.
func (t *Timeline) Postponed() []scenario.Command {
	if t.seek == nil {
		return nil
	}
	return t.seek.postponed
}

// SeekTo pauses at a virtual ms, after all that happens in it.
func (t *Timeline) SeekTo(ms int64) error {
	if ms < 0 || ms > replay.EndOfTime {
		return refusal.New("bad-moment")
	}
	t.pacer.SetPaused(true)
	return t.startSeek(t.Recording().At(ms))
}

// StepBack pauses before a command that was given at this instant, or else at the last instant with something to narrate.
func (t *Timeline) StepBack() error {
	if t.seek != nil {
		return nil
	}
	t.pacer.SetPaused(true)
	here := t.Recording()
	past, now := here.Past(), here.Position.Now
	switch {
	case len(past) > 0 && past[len(past)-1].At == now:
		return t.startSeek(replay.Position{Now: now, Applied: len(past) - 1})
	case t.recent.moment < now:
		return t.startSeek(here.At(t.recent.moment))
	default:
		return t.startSeek(here.At(t.recent.earlier))
	}
}

// Advance seeks ahead. It is not recorded, since the position holds the time.
func (t *Timeline) Advance(by time.Duration) error {
	here := t.Recording()
	to := here.Position.Now + by.Milliseconds()
	if to > replay.EndOfTime {
		return refusal.New("end-of-time")
	}
	return t.startSeek(here.At(to))
}

// startSeek sets off for a position. One that lies behind is reached by a replay from the start.
func (t *Timeline) startSeek(to replay.Position) error {
	t.reach = max(t.reach, t.World().Now())
	switch {
	case t.Suspended():
		if to.Before(t.seek.to) { // an earlier world may well be smaller
			t.reach = max(t.reach, t.seek.to.Now)
			t.seek.needs = engine.StartBytes(t.parsed)
		}
		t.seek.denied = false
	case to.Before(t.player.Position()):
		player, err := replay.Play(t.parsed, t.player.Commands())
		if err != nil {
			return err
		}
		t.usePlayer(player)
	}
	if t.seek == nil {
		t.seek = &seek{}
	}
	t.seek.to, t.seek.until = to, nil
	t.note = stage.Note{}
	return nil
}

// ContinueSeek does one slice of the seek, if there is one.
func (t *Timeline) ContinueSeek(now time.Time) {
	t.SuspendIfTooLarge() // a control may have moved the world since the last tick
	defer t.SuspendIfTooLarge()
	switch {
	case t.seek == nil:
	case t.seek.suspended:
		t.resume()
	case t.seek.until != nil:
		t.continueRunUntil(now)
	case t.player.RunTo(t.seek.to):
		t.EndSeek(now)
	}
}

// ShortenSeek makes the present instant the seek's destination. It is for a player's Settled, which runs inside a slice.
func (t *Timeline) ShortenSeek() {
	t.seek.to = t.player.Position()
	t.player.Stop()
}

// EndSeek ends the seek wherever the world stands, and applies the commands that have waited for that.
func (t *Timeline) EndSeek(now time.Time) {
	if t.player.Abandoned() {
		return
	}
	postponed := t.seek.postponed
	t.seek = nil
	t.narration = narration.Narration{Latest: t.recent.message}
	if headline := t.recent.headline; headline.ID != 0 {
		t.narration.Event = &headline
	}
	t.resetPacer()
	for _, command := range postponed {
		if err := t.Apply(now, command); err != nil {
			t.note = stage.Note{Kind: stage.Refused, Err: err}
		}
	}
}

// usePlayer replaces the world by that of a new player.
func (t *Timeline) usePlayer(player *replay.Player) {
	t.player = player
	t.recent, t.narration = recent{}, narration.Narration{}
	player.Observe = t.observe
	t.supervisor.Attach(player)
	player.Meter = t.memory.meter.Fits
	t.resetPacer()
}

func (t *Timeline) observe(e event.Event) {
	if t.RunningUntil() && t.seek.until.consider(e) {
		t.player.Stop()
	}
	if !pace.Quiet(e) {
		t.track.Note(e)
		t.recent.note(e)
	}
}

// recent is what a timeline must know of the events so far to narrate and step back after a jump.
type recent struct {
	moment, earlier int64       // the last two instants that had something to narrate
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
