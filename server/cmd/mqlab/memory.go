package main

import (
	"fmt"
	"os"
	"runtime/debug"
)

// besideRooms is what the server takes outside the budget of its rooms and of room live: each room's own MiB,
// the connections, the work in hand, and some garbage.
const besideRooms = 512 << 20

// limitMemory returns the bytes that rooms share, and tells the collector what the process should stay under.
// Otherwise that lets the heap grow to twice what is in use.
func (c *serveCommand) limitMemory() (int64, error) {
	const least, most = 16, 1 << 20
	if c.Memory < least || c.Memory > most {
		return 0, fmt.Errorf("--memory is %d to %d MiB, not %d", least, most, c.Memory)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit((c.Memory+c.Keep)<<20 + besideRooms)
	}
	return c.Memory << 20, nil
}
