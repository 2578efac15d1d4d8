package web

import (
	"time"

	"github.com/mqlab/mqlab/web/stage"
)

// workshop is a room's scenario editor and its what-if runs.
type workshop struct{}

var workshopControls = map[string]control{}

// tickWorkshop does a slice of its long work, and returns when to be called again: zero if there is none.
func (r *Room) tickWorkshop(time.Time) (wake time.Time) { return wake }

func (r *Room) workshopView(viewerState) stage.Workshop {
	_ = r.workshop
	return stage.Workshop{}
}
