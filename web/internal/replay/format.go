package replay

import (
	"encoding/json"
	"errors"
	"net/url"

	"github.com/mqlab/mqlab/engine/scenario"
)

// Version is that of links and saved work. Every earlier version must go on opening; docs/sharing.md has the format.
const Version = 1

// Why a work cannot be read.
var (
	ErrDamaged  = errors.New("damaged")
	ErrTooLarge = errors.New("too-large")
	ErrTooNew   = errors.New("too-new")
)

// Document is a Work as JSON.
type Document struct {
	Version  int      `json:"version"`
	Scenario string   `json:"scenario"`
	Commands []Entry  `json:"commands"`
	Position Position `json:"position"`
	Reach    int64    `json:"reach"`
	Paused   bool     `json:"paused"`
}

// Entry is a Timed as JSON.
type Entry struct {
	At      int64           `json:"at"`
	Command json.RawMessage `json:"command"`
}

// Link returns the fragment, with its "#", that makes a sandbox page open a scenario from its start.
func Link(source []byte) string { return "#scenario=" + url.PathEscape(string(source)) }

// Entries writes commands for a document.
func Entries(commands []Timed) []Entry {
	entries := make([]Entry, len(commands))
	for i, timed := range commands {
		entries[i] = Entry{At: timed.At, Command: timed.text()}
	}
	return entries
}

// Document writes the work, whose scenario must be UTF-8.
func (w Work) Document() Document {
	return Document{
		Version: Version, Scenario: string(w.Scenario), Commands: Entries(w.Commands),
		Position: w.Position, Reach: w.Reach, Paused: w.Paused,
	}
}

// Decode reads a versioned JSON object. The version comes first, since a later one may change any other field.
func Decode(text []byte, into any) error {
	var head struct{ Version int }
	switch err := json.Unmarshal(text, &head); {
	case err == nil && head.Version > Version:
		return ErrTooNew
	case err != nil || head.Version < 1 || json.Unmarshal(text, into) != nil:
		return ErrDamaged
	}
	return nil
}

// Read checks all of a document but its scenario, and keeps a command with mistakes as Unread.
// The error is one of this package's, or scenario.Errors.
func Read(text []byte) (Work, error) {
	var d Document
	if err := Decode(text, &d); err != nil {
		return Work{}, err
	}
	commands, err := readEntries(d.Commands)
	if err != nil {
		return Work{}, err
	}
	work := Work{Recording{[]byte(d.Scenario), commands, d.Position}, d.Reach, d.Paused}
	now, applied := d.Position.Now, d.Position.Applied
	if now < 0 || applied < work.At(now-1).Applied || applied > work.At(now).Applied || work.End().Now > EndOfTime {
		return Work{}, ErrDamaged
	}
	return work, nil
}

func readEntries(entries []Entry) ([]Timed, error) {
	if len(entries) > MaxCommands {
		return nil, ErrTooLarge
	}
	commands := make([]Timed, len(entries))
	size, last := 0, int64(0)
	for i, entry := range entries {
		timed, err := ReadCommand(entry.At, entry.Command)
		if err != nil {
			return nil, err
		}
		if _, advances := timed.Command.(scenario.Advance); advances || entry.At < last {
			return nil, ErrDamaged
		}
		commands[i], last = timed, entry.At
		size += len(commands[i].json)
		if size > MaxCommandBytes {
			return nil, ErrTooLarge
		}
	}
	return commands, nil
}
