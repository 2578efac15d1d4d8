package stage

import "github.com/mqlab/mqlab/web/replay"

// What "Run until" can look for.
const (
	DeadLetter = "dead-letter"
	Duplicate  = "duplicate"
	Rebalance  = "rebalance"
)

// Quarries are those, in the order of the menu.
var Quarries = []string{DeadLetter, Duplicate, Rebalance}

// Timeline is what the scrubber shows.
type Timeline struct {
	Stops      []replay.Stop
	Now, End   int64
	InPast     bool
	Travelling bool

	Note    Note
	Skipped []replay.Skip
	Undoes  NoteKind // what Undo would take back; empty if there is nothing
	CanRedo bool
}

// NoteKind is something that the timeline has to say.
type NoteKind string

// The first four can be undone. Saved work holds their values.
const (
	Branched  NoteKind = "branched" // At, and Count commands dropped
	Restarted NoteKind = "restarted"
	Opened    NoteKind = "opened"
	Reopened  NoteKind = "reopened"
	Undone    NoteKind = "undone"
	NoneCame  NoteKind = "none"    // Quarry
	Refused   NoteKind = "refused" // Err, of a command that waited for a replay to end
)

// Note is the timeline's word on the last thing done. Its Kind says which fields it has.
type Note struct {
	Kind   NoteKind
	At     int64
	Count  int
	Quarry string
	Err    error
}
