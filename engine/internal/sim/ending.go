package sim

// Ending is a way for a process to end. Each is the op that causes it.
type Ending string

// The endings, from gentlest to worst.
const (
	Drain     Ending = "drain"
	Stop      Ending = "stop"
	Kill      Ending = "kill"
	PowerLoss Ending = "power-loss"
	DiskLoss  Ending = "disk-loss"
)

// Clean says whether the process gets to shut down.
func (e Ending) Clean() bool { return e == Drain || e == Stop }

// Silent says whether the host goes with the process, so that nothing closes its connections.
func (e Ending) Silent() bool { return e == PowerLoss || e == DiskLoss }
