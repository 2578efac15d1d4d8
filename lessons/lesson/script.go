package lesson

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Script is commands, each timed from the moment that the script is played.
type Script []scenario.Line

// Play hands the script to the world and runs what is due at once; the rest runs as the clock moves.
// It returns the lines at their virtual times, for a log that replays the run.
func (s Script) Play(w *engine.World) Script {
	lines := slices.Clone(s)
	for i := range lines {
		lines[i].At += now(w)
	}
	w.Schedule(lines)
	RunTo(w, now(w))
	return lines
}

// Length is when the last command is due.
func (s Script) Length() (last time.Duration) {
	for _, line := range s {
		last = max(last, line.At)
	}
	return last
}

// RunTo moves a world's clock on to a virtual time.
func RunTo(w *engine.World, t time.Duration) {
	for !w.RunUntil(t.Milliseconds()) {
	}
}

func now(w *engine.World) time.Duration { return time.Duration(w.Now()) * time.Millisecond }

type wireLine struct {
	At      time.Duration   `json:"at,omitempty"`
	Command json.RawMessage `json:"command"`
}

// MarshalJSON writes each command as a button would send it.
func (s Script) MarshalJSON() ([]byte, error) {
	lines := make([]wireLine, len(s))
	for i, line := range s {
		lines[i] = wireLine{line.At, scenario.FormatCommand(line.Command)}
	}
	return json.Marshal(lines)
}

// UnmarshalJSON is the reverse of MarshalJSON.
func (s *Script) UnmarshalJSON(text []byte) error {
	var lines []wireLine
	if err := json.Unmarshal(text, &lines); err != nil {
		return err
	}
	*s = nil
	for _, line := range lines {
		command, err := scenario.ParseCommand(line.Command)
		if err != nil {
			return err
		}
		*s = append(*s, scenario.Line{At: line.At, Command: command})
	}
	return nil
}
