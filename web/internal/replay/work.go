package replay

import "github.com/mqlab/mqlab/engine/scenario"

// Limits on the commands of a recording. With the largest scenario, they fit one message from a page.
const (
	MaxCommands     = 2000
	MaxCommandBytes = 256 << 10 // of all together, as JSON
)

// Work is a recording as a user left it: what is saved, shared and undone.
type Work struct {
	Recording
	Reach  int64 // the latest virtual ms that was played
	Paused bool
}

// End is the position at which the recorded future ends.
func (w Work) End() Position {
	end := Position{Now: max(w.Reach, w.Position.Now), Applied: len(w.Commands)}
	if end.Applied > 0 {
		end.Now = max(end.Now, w.Commands[end.Applied-1].At)
	}
	return end
}

// Fits reports whether a recording has room for one more command.
func Fits(commands []Timed, next scenario.Command) bool {
	return len(commands) < MaxCommands && bytesOf(commands)+len(format(next)) <= MaxCommandBytes
}

// HalfEmpty reports whether a recording is under half of both limits.
func HalfEmpty(commands []Timed) bool {
	return len(commands) < MaxCommands/2 && bytesOf(commands) < MaxCommandBytes/2
}

// BytesPerByte is the memory that a parsed command or scenario is reckoned to take, for each byte of its text.
const BytesPerByte = 16

// Bytes estimates the memory of recorded commands.
func Bytes(commands []Timed) int64 { return int64(bytesOf(commands)) * BytesPerByte }

func bytesOf(commands []Timed) (size int) {
	for _, timed := range commands {
		size += len(timed.text())
	}
	return size
}

func (t Timed) text() []byte {
	if t.json == nil {
		return format(t.Command)
	}
	return t.json
}
