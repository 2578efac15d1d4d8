package words

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	second = 1000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
)

// Duration writes a span such as "20 ms", "1.5 s" or "4 h 45 min 40 s".
// From 10 s up it rounds to the second, since a network hop is noise there.
func (c *Catalog) Duration(ms int64) string {
	switch {
	case ms < 0:
		return "-" + c.Duration(max(-ms, 0))
	case ms > 0 && ms < second:
		return c.Text("time.ms", "n", ms)
	case ms < 10*second:
		return c.Text("time.s", "n", strconv.FormatFloat(float64((ms+50)/100)/10, 'f', -1, 64))
	}
	seconds := ms/second + ms%second/(second/2)
	var parts []string
	for _, unit := range []struct {
		key     string
		seconds int64
	}{{"time.d", day / second}, {"time.h", hour / second}, {"time.min", minute / second}, {"time.s", 1}} {
		if n := seconds / unit.seconds; n > 0 {
			parts = append(parts, c.Text(unit.key, "n", n))
		}
		seconds %= unit.seconds
	}
	return strings.Join(parts, " ")
}

// Clock writes a virtual time as "00:02:32". The hours go on past 24.
func Clock(ms int64) string {
	ms = max(ms, 0)
	return fmt.Sprintf("%02d:%02d:%02d", ms/hour, ms%hour/minute, ms%minute/second)
}
