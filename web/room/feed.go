package room

import (
	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/must"
)

// Feed hands a room's events to the page that embeds it. A rewind or a restart makes a new world, whose events
// come from the first again.
type Feed struct {
	Room  *Room
	world *engine.World
	last  event.ID
}

// Next returns the events since the last call as a JSON array, or nil.
func (f *Feed) Next() []byte {
	if f.world != f.Room.World() {
		f.world, f.last = f.Room.World(), 0
	}
	events := f.world.Events(f.last)
	if len(events) == 0 {
		return nil
	}
	f.last = events[len(events)-1].ID
	return must.JSON(events)
}
