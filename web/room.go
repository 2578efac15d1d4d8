package web

import (
	"bytes"
	"cmp"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// Room owns a world and its pace. It has no goroutine and no lock: a host makes one call at a time.
// What it does must depend only on those calls and their arguments, because the WASM host recovers
// from a crash by repeating them.
type Room struct {
	source []byte // the scenario's text
	parsed *scenario.Scenario
	ready  bool // source is the ready scene

	run    int // counts the scenarios opened, restarts too
	jump   int // counts the times that the clock has jumped
	edit   int // counts the changes to the recording, but for commands added at its end
	player *replay.Player
	world  *engine.World // the player's; a rewind replaces both
	pacer  *pace.Pacer
	told   telling

	track   replay.Track
	reach   int64 // the latest virtual ms that the run has been to before its last jump
	recent  recent
	trip    *trip // nil unless a jump is under way
	history history
	note    stage.Note
	keeping keeping
	refused *refusedWork // nil unless the work must be mended before it can be played
	show    show
	memory  memory

	workshop workshop
	study    *study    // nil unless the room is a lesson's
	live     liveParts // nil unless real clients come to it
}

// NewRoom opens a scenario, or the ready scene if source is nil.
func NewRoom(source []byte) (*Room, error) {
	r := &Room{keeping: keeping{base: baseOf(source)}}
	if source == nil {
		source = gallery.Ready
	}
	if err := r.load(beginning(source)); err != nil {
		return nil, err
	}
	if r.ready {
		r.travel(time.Time{})
	} else {
		r.arrive(time.Time{})
	}
	return r, nil
}

// beginning is a scenario that nobody has touched, playing.
func beginning(source []byte) replay.Work {
	work := replay.Work{Recording: replay.Recording{Scenario: source}}
	if bytes.Equal(source, gallery.Ready) {
		work.Position.Now = gallery.ReadyOpensAt
	}
	return work
}

// Tick moves the room to now, and returns when to call it next: zero if there is nothing to wake for.
// Hosts also call it when a page connects and after each command or control. They do not call it
// while no page is connected, and now is not the page's clock, so give the page durations.
func (r *Room) Tick(now time.Time) (wake time.Time) {
	if r.live != nil {
		return r.live.tick(now)
	}
	if r.travel(now); r.trip == nil && !r.study.holds() {
		wake = r.pacer.Tick(now)
		r.fit()
	}
	switch {
	case r.shortage() != nil:
		return now.Add(memoryRetry)
	case r.trip != nil:
		return now.Add(time.Millisecond)
	}
	return sooner(wake, r.tickWorkshop(now))
}

// sooner is the earlier of two wakes, of which zero means never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Recording returns the scenario's text, every command and the position: during a seek, its destination.
func (r *Room) Recording() replay.Recording {
	recording := replay.Recording{Scenario: r.source, Commands: r.player.Commands(), Position: r.player.Position()}
	if r.trip != nil && r.trip.hunt == nil {
		recording.Position = r.trip.to
	}
	return recording
}

// Open begins another scenario, playing. Undo brings the present one back.
// If the text has mistakes, the error is scenario.Errors and nothing changes.
func (r *Room) Open(source []byte) error {
	return r.replace(beginning(source), stage.Opened)
}

// Travelling reports whether the world is still on its way to the position of the recording.
func (r *Room) Travelling() bool { return r.trip != nil }

func (r *Room) restart() error {
	return r.replaceBy(r.reopen, beginning(r.kept().Scenario), stage.Restarted)
}

// work is all that load needs to bring the room back to where it is.
func (r *Room) work() replay.Work {
	return replay.Work{Recording: r.Recording(), Reach: max(r.reach, r.world.Now()), Paused: r.pacer.Paused()}
}

// load sets off for another recording. The speed stays as it was chosen.
func (r *Room) load(work replay.Work) error {
	parsed, err := scenario.Parse(work.Scenario)
	if err != nil {
		return err
	}
	price := scenarioBytes(work.Scenario, parsed)
	if err := r.roomToOpen(work, parsed, price); err != nil {
		return err
	}
	player, err := replay.Play(parsed, work.Commands)
	if err != nil {
		return err
	}
	r.show.deck.follow(work.Scenario)
	if !utf8.Valid(work.Scenario) { // such as UTF-16, which links and the editor cannot carry
		work.Scenario = scenario.Format(parsed)
	}
	r.source, r.parsed, r.ready = work.Scenario, parsed, bytes.Equal(work.Scenario, gallery.Ready)
	r.run, r.edit, r.track, r.reach, r.note = r.run+1, r.edit+1, replay.Track{}, work.Reach, stage.Note{}
	r.history.skipsDismissed, r.memory.parsed, r.refused = 0, price, nil
	r.use(player, recent{})
	r.pacer.SetPaused(work.Paused)
	r.trip = &trip{to: work.Position}
	return nil
}

// apply is the one way in for a command. A refusal changes nothing.
func (r *Room) apply(now time.Time, command scenario.Command) error {
	if r.live != nil {
		return r.live.apply(command)
	}
	if r.refused != nil {
		return refuse("mend-first")
	}
	if r.study.holds() {
		return refuse("guess-first")
	}
	if err := cmp.Or(r.shortage(), r.halt()); err != nil {
		return err
	}
	if advance, ok := command.(scenario.Advance); ok {
		return r.advance(advance.By)
	}
	if r.trip != nil && r.trip.hunt == nil {
		return r.trip.postpone(command)
	}
	if r.trip != nil {
		r.arrive(now)
	}
	before, lastEvent := r.work(), r.player.LastEvent()
	if !replay.Fits(before.Past(), command) {
		return refuse("log-full", strconv.Itoa(replay.MaxCommands), strconv.Itoa(replay.MaxCommandBytes>>10))
	}
	track, held := r.track, r.world.Bytes()
	branching := before.Position.Before(before.End())
	if branching {
		r.track = track.Until(lastEvent)
	}
	err := r.player.Do(command)
	if r.player.Abandoned() || err == nil && !r.fits() {
		return r.takeBack(before, held)
	}
	if err != nil {
		r.track = track
		return err
	}
	r.note, r.history.redo = stage.Note{}, nil
	r.keeping.changed = true
	if branching {
		r.branched(before)
	}
	r.pacer.Commanded(now)
	return nil
}
