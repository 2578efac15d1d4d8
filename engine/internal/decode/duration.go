package decode

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// UnitNames lists the spellings of each unit. They include those of the screen, in both its languages.
var UnitNames = []struct {
	Unit  time.Duration
	Names string
}{
	{time.Nanosecond, "ns"},
	{time.Microsecond, "us µs μs 微秒"},
	{time.Millisecond, "ms msec msecs millis millisecond milliseconds 毫秒"},
	{time.Second, "s sec secs second seconds 秒 秒钟"},
	{time.Minute, "m min mins minute minutes 分 分钟"},
	{time.Hour, "h hr hrs hour hours 时 小时 个小时"},
	{day, "d day days 天"},
}

var units = func() map[string]time.Duration {
	byName := map[string]time.Duration{}
	for _, u := range UnitNames {
		for _, name := range strings.Fields(u.Names) {
			byName[name] = u.Unit
		}
	}
	return byName
}()

// wholeUnits are those of RocketMQ's delay levels, largest first.
var wholeUnits = []string{"d", "h", "m", "s"}

const (
	numberMarks = "0123456789."
	// forever stands for any duration too long to count: it is past every limit, and two of it do not overflow.
	forever = time.Duration(math.MaxInt64 / 2)
)

// parseDuration reads "3d", "1h30m", "888.9ms", "2 min", "5分钟" or "00:02:32", and a bare number if it has a unit or is 0.
func parseDuration(text string, unit time.Duration) (total time.Duration, ok bool) {
	rest, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	rest = fromClock(rest)
	if strings.Trim(rest, numberMarks) == "" {
		total, ok = multiply(rest, unit)
		ok = ok && (unit != 0 || strings.Trim(rest, "0.") == "")
		rest = ""
	}
	for rest != "" {
		afterNumber := strings.TrimLeft(rest, numberMarks)
		afterUnit := strings.TrimLeftFunc(afterNumber, func(c rune) bool { return !strings.ContainsRune(numberMarks, c) })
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

// fromClock rewrites a time as the screen's clock shows it, "01:02:03.004", with units. Other text comes back as it is,
// and so does "01:30", which may be hours or minutes.
func fromClock(text string) string {
	parts := strings.Split(text, ":")
	if len(parts) != 3 || strings.Trim(text, numberMarks+":") != "" {
		return text
	}
	return parts[0] + "h" + parts[1] + "m" + parts[2] + "s"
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
