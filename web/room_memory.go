package web

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/replay"
)

// The memory that is free depends on other rooms, so it must never decide what happens in a run: a replay would then
// give another result. A world that outgrows it is thrown away instead, and the recording is kept. The room is then
// shelved, and replays to where it was once there is memory for that.

// memoryRetry is how often a shelved room that is watched asks for memory again.
const memoryRetry = time.Second

// memory is a room's use of its host's budget, in bytes.
type memory struct {
	account *budget.Account // nil in a room that has no budget
	parsed  int64           // the price of Room.parsed
	pin     int64           // that of the what-if pin, without its trial
	texts   int64           // that of the recordings, as of textsOf
	textsOf [3]int
	pages   int64 // what a Hall holds for its viewers
}

// emptyScene stands on the stage of a shelved room, and of one whose work is refused.
var emptyScene = []byte("topics: []")

// UseBudget bounds the room by an account, and reports false if it does not fit even when it is shelved.
func (r *Room) UseBudget(account *budget.Account) bool {
	r.memory.account = account
	r.fit()
	return r.fits()
}

// bytes estimates all that the room holds. What a replay is known to need counts from its start,
// so that two rooms do not both set off for memory that only one can have.
func (r *Room) bytes() int64 {
	if r.live != nil { // its world has a limit of its own, and cannot be replayed
		return r.memory.pages
	}
	m, world := &r.memory, r.world.Bytes()
	if t := r.trip; t != nil && !t.shelved {
		world = max(world, t.needs)
	}
	if pin := r.workshop.pin; pin != nil {
		world += m.pin + pin.TrialBytes()
	}
	return world + m.parsed + r.recordingBytes() + r.refused.bytes() + m.pages
}

func (r *Room) recordingBytes() int64 {
	m, h := &r.memory, &r.history
	if state := [3]int{r.edit, len(r.player.Commands()), len(h.undos)}; state != m.textsOf {
		m.textsOf, m.texts = state, replay.Bytes(r.player.Commands())
		if h.redo != nil {
			m.texts += int64(len(h.redo.Scenario)) + replay.Bytes(h.redo.Commands)
		}
		for _, u := range h.undos {
			if m.texts += replay.Bytes(u.Commands); !bytes.Equal(u.Scenario, r.source) { // a restart shares the text
				m.texts += int64(len(u.Scenario))
			}
		}
	}
	return m.texts
}

// scenarioBytes prices a scenario, with the world's copy and the editor's text. It is written out first, since aliases make it larger than its source.
func scenarioBytes(source []byte, parsed *scenario.Scenario) int64 {
	return int64(len(source)+len(scenario.Format(parsed))) * replay.BytesPerByte
}

// hold asks the budget for what the room holds, and so many bytes more.
func (r *Room) hold(more int64) bool {
	return r.memory.account == nil || r.memory.account.Hold(r.bytes()+more)
}

// fits is the meter of the room's players.
func (r *Room) fits() bool { return r.hold(0) }

// roomToOpen refuses a scenario whose world, before anything happens in it, would not fit in place of the present one.
func (r *Room) roomToOpen(work replay.Work, parsed *scenario.Scenario, price int64) error {
	if r.memory.account == nil {
		return nil
	}
	needs := price + engine.StartBytes(parsed) + replay.Bytes(work.Commands)
	if !r.hold(needs - r.memory.parsed - r.world.Bytes()) {
		return noMemory(needs)
	}
	return nil
}

func noMemory(needs int64) error {
	return refuse("no-memory", strconv.FormatInt(needs>>20+1, 10))
}

// fit follows whatever may have made the world grow, and shelves the room if that was too much.
func (r *Room) fit() {
	if (r.player.Abandoned() || !r.fits()) && r.Shelve() {
		r.trip.refused = true
	}
}

func (r *Room) shelved() bool { return r.trip != nil && r.trip.shelved }

// shortage is why the room cannot go on for now, or nil.
func (r *Room) shortage() error {
	if r.shelved() && r.trip.refused {
		return noMemory(r.trip.needs)
	}
	return nil
}

// Shelve gives back the memory of a room that nobody is using, and reports false if there was nothing to give.
func (r *Room) Shelve() bool {
	if r.shelved() || r.live != nil {
		return false
	}
	r.shelve()
	return true
}

// shelve drops every world, and leaves a trip to where the room was, or was going.
func (r *Room) shelve() {
	work := r.work()
	next := &trip{to: work.Position, shelved: true, needs: r.world.Bytes()}
	if r.trip != nil {
		next.postponed, next.needs = r.trip.postponed, max(next.needs, r.trip.needs)
	}
	standIn := r.parsed // a lesson's goals can read only its own scene, which is small
	if r.study == nil {
		standIn, _ = scenario.Parse(emptyScene)
	}
	player, _ := replay.Play(standIn, work.Commands) // both scenes have been played before
	if pin := r.workshop.pin; pin != nil {
		pin.DropTrial()
	}
	r.reach, r.trip = work.Reach, next
	r.use(player, recent{})
	r.fits()
}

// unshelve begins the replay if there is memory for it.
func (r *Room) unshelve() {
	t := r.trip
	if t.refused = !r.hold(t.needs - r.world.Bytes()); !t.refused {
		player, _ := replay.Play(r.parsed, r.player.Commands()) // it has been played before
		t.shelved = false
		r.use(player, recent{})
	}
}

// takeBack undoes a command that the budget had no room for, by a replay of what was there before it.
func (r *Room) takeBack(before replay.Work, held int64) error {
	refusal := noMemory(r.world.Bytes())
	r.player.SetCommands(before.Commands)
	r.trip = &trip{to: before.Position}
	r.shelve()
	r.trip.needs, r.reach, r.track = held, before.Reach, replay.Track{}
	return refusal
}

// halt is why the run has ended at one of the engine's limits, or nil. Unlike a shortage, it is part of the run's result.
func (r *Room) halt() error {
	if r.trip != nil {
		return nil
	}
	return r.world.Halted()
}

// limitCodes are the refusals that come from mqlab's limits and not from the scene.
var limitCodes = []string{"too-many-bytes", "too-many-messages", "too-many-in-all", "too-many-readers", "evicted"}

// cutAfter is why a limit last cut a command short or left it out, if that was after an event. The run went on without it.
func (r *Room) cutAfter(id event.ID) error {
	if e := r.recent.cut; e.ID > id {
		return &scenario.Error{Code: e.Reason, Args: strings.Split(e.Args, "\x00"), Message: e.Detail}
	}
	return nil
}
