package scenario

import (
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine/limit"
)

const (
	shortestRun = 24 * time.Hour
	// afterScript leaves time for a last message to go through all of RocketMQ's 16 retries, which take under 5 h.
	afterScript = 12 * time.Hour
)

// DefaultUntil is when a run ends if its scenario does not say: after 24 h, or 12 h after the script's last
// command or timer message if that is later.
func DefaultUntil(script []Line) time.Duration {
	until, stops := shortestRun, stopsOf(script)
	for _, line := range script {
		until = max(until, line.lastAt(stops)+longestDelay(line.Command)+afterScript)
	}
	return min(until, limit.Time)
}

// CutOff returns the script's lines that come after until, and those that are still repeating then.
func CutOff(script []Line, until time.Duration) (notRun, unfinished []Line) {
	stops := stopsOf(script)
	for _, line := range script {
		if line.At.Milliseconds() > until.Milliseconds() {
			notRun = append(notRun, line)
		} else if line.lastAt(stops).Milliseconds() > until.Milliseconds() {
			unfinished = append(unfinished, line)
		}
	}
	return notRun, unfinished
}

func stopsOf(script []Line) []Line {
	return slices.DeleteFunc(slices.Clone(script), func(line Line) bool {
		_, stops := line.Command.(StopSending)
		return !stops
	})
}

// lastAt is when a line does its last step, or is ended by one of the script's stop-sending lines.
func (l Line) lastAt(stops []Line) time.Duration {
	times, every, producer := repetition(l.Command)
	if every <= 0 || times <= 1 {
		return l.At
	}
	gaps := min(int64(times-1), int64(limit.Time/every)+1) // more would pass the end of the clock, and might overflow
	last := l.At + time.Duration(gaps)*every
	for _, stop := range stops {
		if c, _ := stop.Command.(StopSending); stop.At > l.At && (c.Producer == "" || c.Producer == producer) {
			last = min(last, stop.At)
		}
	}
	return last
}

func repetition(command Command) (times int, every time.Duration, producer string) {
	switch c := command.(type) {
	case Send:
		return c.Calls(), c.Every, c.Producer
	case SendOrders:
		return max(c.Count, 1) * c.stepCount(), c.Every, c.Producer
	case Order:
		return c.Count, c.Every, ""
	case Checkout:
		return c.Count, c.Every, ""
	}
	return 1, 0, ""
}

// longestDelay looks at a send's last call, since a delay that is made from "{n}" grows with it.
// A batch cannot be delayed.
func longestDelay(command Command) time.Duration {
	send, _ := command.(Send)
	if send.Delay == "" {
		return 0
	}
	var last Outgoing
	filling{newReader(RocketMQ53), &nowhere, send.messages()}.numbers(&last, &send.Message)
	return last.Delay
}
