package stage

import (
	"slices"

	"github.com/mqlab/mqlab/engine/view"
)

// showsRestored says whether a record from before a restart is on the stage, and so needs its line in the legend.
func (s *ViewModel) showsRestored() bool {
	for _, broker := range s.World.Brokers {
		for _, topic := range broker.Topics {
			for _, queue := range topic.Queues {
				if slices.ContainsFunc(queue.Cells, func(cell view.Cell) bool { return cell.State == view.Restored }) {
					return true
				}
			}
		}
	}
	return false
}

// awaitsProgram is true of a group in room live that has no member, as after a restart. What its listener does is not known.
func (s *ViewModel) awaitsProgram(group view.Group) bool {
	return s.Live != nil && len(group.Members) == 0
}
