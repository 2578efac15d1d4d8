package message

import "strconv"

// The properties of a 5.x timer message, beside TimerDelayMs.
const (
	TimerDelaySec  = "TIMER_DELAY_SEC"
	TimerDeliverMs = "TIMER_DELIVER_MS"
	// TimerOut marks a message that has been through the wheel, so that a copy of it is not parked again.
	TimerOut = "TIMER_OUT_MS"
)

// Timer reads the three ways to ask for a timer, in a broker's order. now is by the producer's clock.
// The delay is in ms, and 0 if there is nothing to wait for. malformed names the property that counts if it is not a number.
func (p Properties) Timer(now int64) (delay int64, malformed string) {
	if _, fired := p.Get(TimerOut); fired {
		return 0, ""
	}
	for _, name := range [...]string{TimerDelaySec, TimerDelayMs, TimerDeliverMs} {
		text, has := p.Get(name)
		if !has {
			continue
		}
		n, err := strconv.ParseInt(text, 10, 64)
		switch {
		case err != nil:
			return 0, name
		case name == TimerDelaySec:
			return min(max(n, 0), 1<<31) * 1000, ""
		case name == TimerDelayMs:
			return max(n, 0), ""
		}
		return max(n, now) - now, ""
	}
	return 0, ""
}
