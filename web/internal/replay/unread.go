package replay

import (
	"errors"

	"github.com/mqlab/mqlab/engine/scenario"
)

// Unread stands for a stored command that this release refuses to read. It keeps the text, so that the work can
// be stored again whole and its user can mend it. A work that holds one is not played.
type Unread struct {
	JSON     []byte
	Mistakes scenario.Errors
}

// Op names it in a report.
func (Unread) Op() string { return "unread" }

// ReadCommand reads a stored command that was given at a virtual ms. One with mistakes becomes Unread.
func ReadCommand(at int64, text []byte) (Timed, error) {
	command, err := scenario.ParseCommand(text)
	if err == nil {
		return Timed{At: at, Command: command, json: scenario.FormatCommand(command)}, nil
	}
	mistakes, _ := errors.AsType[scenario.Errors](err)
	if !Mendable(mistakes) {
		return Timed{}, err
	}
	return Timed{At: at, Command: Unread{text, mistakes}, json: text}, nil
}

// Mendable reports whether a text with those mistakes is of use in an editor, which an empty or a huge one is not.
func Mendable(mistakes scenario.Errors) bool {
	if len(mistakes) == 0 {
		return false
	}
	code := mistakes[0].Code
	return code != "empty" && code != "not-a-map" && code != "too-large" && code != "encoding"
}

// JSON is the command as it is stored.
func (t Timed) JSON() []byte { return t.text() }
