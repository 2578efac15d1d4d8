package stage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/view"
)

const (
	retryPrefix   = "%RETRY%"
	deadPrefix    = "%DLQ%"
	scheduleTopic = "SCHEDULE_TOPIC_XXXX"
	broadcasting  = "BROADCASTING"
)

// glyphs tell states apart without colour.
var glyphs = map[view.State]string{
	view.Waiting: "○", view.Working: "▸", view.Done: "✓", view.Retrying: "↻",
	view.Dead: "✕", view.Dropped: "↓", view.Filtered: "∅", view.Parked: "◷", view.Restored: "…",
}

func isRetry(topic string) bool { return strings.HasPrefix(topic, retryPrefix) }

func (s *ViewModel) stateName(state view.State) string { return s.Text("stage.state." + string(state)) }

// hue is the class that gives a group its colour.
func hue(group int) string {
	const hues = 6
	return "hue" + strconv.Itoa(max(group, 0)%hues)
}

func (s *ViewModel) groupIndex(name string) int {
	return slices.IndexFunc(s.World.Groups, func(g view.Group) bool { return g.Name == name })
}

// describe is a message's tooltip.
func (s *ViewModel) describe(m view.Message, state view.State) string {
	return strings.TrimSpace(fmt.Sprintf("#%d %.200s", m.Ordinal, m.Key)) + " · " + s.stateName(state)
}

// queueName is short where that is unambiguous: "q2", but "broker-b orders q2" among several brokers and topics.
func (s *ViewModel) queueName(q view.QueueID) string {
	name := "q" + strconv.Itoa(q.Queue)
	switch {
	case isRetry(q.Topic):
		name = s.Text("stage.retry-queue")
	case len(s.World.Topics) > 1:
		name = q.Topic + " " + name
	}
	if len(s.World.Brokers) > 1 {
		name = strings.TrimPrefix(q.Broker, "broker-") + "/" + name
	}
	return name
}

// levelName writes a delay as messageDelayLevel does: "10s", "2h".
func levelName(ms int64) string {
	for _, unit := range []struct {
		ms   int64
		name string
	}{{86_400_000, "d"}, {3_600_000, "h"}, {60_000, "m"}, {1000, "s"}} {
		if ms%unit.ms == 0 {
			return fmt.Sprint(ms/unit.ms, unit.name)
		}
	}
	return fmt.Sprint(ms, "ms")
}
