package stage

import (
	"encoding/json"
	"strconv"

	"github.com/mqlab/mqlab/engine/view"
)

// density says how much of a scene is drawn. It depends on the topology alone, so traffic never makes it flicker.
type density struct {
	tight        bool // a broker's parts take room only once they hold something
	foldsQueues  bool // a queue is a bar
	foldsGroups  bool // a group keeps its handler and its buttons until it is opened
	foldsMembers bool // a member is a line
	tilesMembers bool // a member is a tile
	bundlesWires bool // one wire stands for a topic's queues and a group's members
}

func (s *ViewModel) density() density {
	queues, members, groups := 0, 0, len(s.World.Groups)
	for _, broker := range s.World.Brokers {
		for _, topic := range broker.Topics {
			if topic.Kind == view.Ordinary {
				queues += len(topic.Queues)
			}
		}
	}
	for _, group := range s.World.Groups {
		members += len(group.Members)
	}
	return density{
		tight:        len(s.World.Brokers) > 1 || groups > 1 || queues > 6,
		foldsQueues:  queues > 10,
		foldsGroups:  groups > 2,
		foldsMembers: members > 4,
		tilesMembers: members > 12,
		bundlesWires: queues > 10 || members > 12 || queues*groups > 16,
	}
}

// The choices that hold the one queue, member and group that a viewer has opened.
const (
	openQueue  = "open.queue"
	openMember = "open.member"
	openGroup  = "open.group"
)

func (s *ViewModel) isOpen(choice, name string) bool { return name != "" && s.Choices[choice] == name }

// toggle is the value with which the control "choose" opens a folded thing, or folds it again.
// It is what Choose would send, without the maps: a big scene has a hundred of these in each frame.
func (s *ViewModel) toggle(choice, name string) string {
	if s.isOpen(choice, name) {
		return `{"":"` + choice + `"}`
	}
	quoted, _ := json.Marshal(name) // a string always encodes
	return `{"":"` + choice + `","` + choice + `":` + string(quoted) + `}`
}

// backlog counts the records that a queue's slowest reader has yet to commit.
func backlog(queue view.Queue) int64 {
	if len(queue.Cursors) == 0 {
		return queue.Max - queue.Min
	}
	slowest := queue.Max
	for _, cursor := range queue.Cursors {
		slowest = min(slowest, max(cursor.Offset, queue.Min))
	}
	return queue.Max - slowest
}

// fullBar is the backlog that fills a bar. It is the same on every broker, so that bars compare.
func (s *ViewModel) fullBar() int64 {
	most := int64(8)
	for _, broker := range s.World.Brokers {
		for _, topic := range broker.Topics {
			for _, queue := range topic.Queues {
				most = max(most, backlog(queue))
			}
		}
	}
	return most
}

// brief writes a count in at most four characters, rounding down: "999", "2.1k", "48k", "1.2M".
func brief(n int64) string {
	size, unit := int64(1000), "k"
	if n >= 1_000_000 {
		size, unit = 1_000_000, "M"
	}
	switch {
	case n < size:
		return strconv.FormatInt(n, 10)
	case n < 10*size:
		return brief(n/size) + "." + brief(n%size*10/size) + unit
	}
	return strconv.FormatInt(n/size, 10) + unit
}
