package decode

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

var units = map[string]time.Duration{
	"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "ms": time.Millisecond,
	"s": time.Second, "m": time.Minute, "h": time.Hour, "d": day,
}

// wholeUnits are those of RocketMQ's delay levels, largest first.
var wholeUnits = []string{"d", "h", "m", "s"}

const (
	numberMarks = "0123456789."
	// forever stands for any duration too long to count: it is past every limit, and two of it do not overflow.
	forever = time.Duration(math.MaxInt64 / 2)
)

// parseDuration reads "3d", "1h30m", "888.9ms" or "15 m", and a bare number if it has a unit or is 0.
func parseDuration(text string, unit time.Duration) (total time.Duration, ok bool) {
	rest, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	if strings.Trim(rest, numberMarks) == "" {
		total, ok = multiply(rest, unit)
		ok = ok && (unit != 0 || strings.Trim(rest, "0.") == "")
		rest = ""
	}
	for rest != "" {
		afterNumber := strings.TrimLeft(rest, numberMarks)
		afterUnit := strings.TrimLeft(afterNumber, " dhmsunµ")
		unit := units[strings.TrimSpace(afterNumber[:len(afterNumber)-len(afterUnit)])]
		var part time.Duration
		if part, ok = multiply(rest[:len(rest)-len(afterNumber)], unit); !ok || unit == 0 {
			return 0, false
		}
		total, rest = min(total+part, forever), afterUnit
	}
	if negative {
		total = -total
	}
	return total, ok
}

// multiply returns a decimal number of units, in integer maths so that every host agrees.
func multiply(number string, unit time.Duration) (time.Duration, bool) {
	whole, fraction, _ := strings.Cut(number, ".")
	if whole+fraction == "" || strings.Contains(fraction, ".") {
		return 0, false
	}
	count, _ := strconv.ParseInt("0"+whole, 10, 64) // too many digits give the largest number
	if unit > 0 && count >= int64(forever/unit) {
		return forever, true
	}
	var part time.Duration
	for i := len(fraction) - 1; i >= 0; i-- {
		part = (part + time.Duration(fraction[i]-'0')*unit) / 10
	}
	return time.Duration(count)*unit + part, true
}

// DurationText writes a duration as a user would: "3d", "1h30m", "888.9ms".
func DurationText(d time.Duration) string {
	if d <= 0 {
		return d.String()
	}
	text := ""
	for _, name := range wholeUnits[:3] {
		if unit := units[name]; d >= unit {
			text += strconv.FormatInt(int64(d/unit), 10) + name
			d %= unit
		}
	}
	if d > 0 {
		text += d.String()
	}
	return text
}

// LevelsText writes durations as RocketMQ's table of delay levels has them, each in one unit: "1s 90s 2h".
func LevelsText(levels []time.Duration) string {
	words := make([]string, len(levels))
	for i, level := range levels {
		words[i] = level.String()
		for _, name := range wholeUnits {
			if unit := units[name]; level > 0 && level%unit == 0 {
				words[i] = strconv.FormatInt(int64(level/unit), 10) + name
				break
			}
		}
	}
	return strings.Join(words, " ")
}
