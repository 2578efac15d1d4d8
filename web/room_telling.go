package web

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// maxMotions is how many flights one frame may start; under load they are a sample.
const maxMotions = 12

// telling is what a room has to show of the latest events.
type telling struct {
	event   *event.Event // the one to narrate
	latest  int          // the message whose journey is shown when none is chosen
	motions []stage.Motion
}

// tell takes the events of one instant.
func (r *Room) tell(events []event.Event) {
	followed := r.pacer.Followed()
	heaviest, most := -1, -1
	var motions []stage.Motion
	for i, e := range events {
		if e.Kind == event.Sending && followed == 0 || e.Message == followed && followed != 0 {
			r.told.latest = e.Message
		}
		if len(motions) < maxMotions/2 || e.Message == followed {
			if motion, ok := stage.MotionOf(e); ok {
				motions = append(motions, motion)
			}
		}
		if pace.Quiet(e) || followed != 0 && e.Message != followed && e.Message != 0 {
			continue
		}
		if weight := words.Weight(e); weight > most {
			heaviest, most = i, weight
		}
	}
	if heaviest >= 0 {
		told := events[heaviest] // a copy, which does not keep the others alive
		r.told.event = &told
	}
	r.told.motions = append(r.told.motions, motions...)
	r.told.motions = r.told.motions[max(0, len(r.told.motions)-maxMotions):]
}
