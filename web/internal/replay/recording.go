// Package replay keeps the inputs of a run and plays them again, a slice at a time. It is not for outside use.
package replay

import (
	"slices"
	"sort"
	"time"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
)

// EndOfTime is the last virtual ms.
const EndOfTime = int64(limit.Time / time.Millisecond)

// Recording is all that it takes to repeat a run: inputs, never outcomes. Its slices are shared, so do not change them.
type Recording struct {
	Scenario []byte  // the text
	Commands []Timed // in order; those from Position.Applied on are the recorded future
	Position Position
}

// Timed is a command and the virtual ms at which it was given. It is never an advance: a position holds the time.
type Timed struct {
	At      int64
	Command scenario.Command
	json    []byte // the command, formatted once
}

// Position is a place in a run. Several commands can share an instant, so the time alone is not enough.
type Position struct {
	Now     int64 `json:"now"`
	Applied int   `json:"applied"` // skipped commands count too
}

// Before reports whether a run passes p before it reaches other.
func (p Position) Before(other Position) bool {
	return p.Now < other.Now || p.Applied < other.Applied
}

// At returns the position at a virtual ms, after every command of that instant.
func (r Recording) At(now int64) Position {
	return Position{Now: now, Applied: sort.Search(len(r.Commands), func(i int) bool { return r.Commands[i].At > now })}
}

// Past returns the commands up to the position. Appending to them leaves the recording alone.
func (r Recording) Past() []Timed { return slices.Clip(r.Commands[:r.Position.Applied]) }
