package filter

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Hash is Java's String.hashCode, which runs over UTF-16 code units (HASH-1).
func Hash(s string) int32 {
	var h int32
	for _, r := range s {
		if utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			h, r = 31*h+high, low
		}
		h = 31*h + r
	}
	return h
}

// javaTrim is String.trim, which keeps no-break and ideographic spaces.
func javaTrim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return r <= ' ' })
}

// javaParseInt is Integer.valueOf or Long.valueOf: no blanks, but any script's digits.
func javaParseInt(s string, bits int) (int64, bool) {
	n, err := strconv.ParseInt(strings.Map(asciiDigit, s), 10, bits)
	return n, err == nil
}

func asciiDigit(r rune) rune {
	if r <= unicode.MaxASCII {
		return r
	}
	for _, digits := range unicode.Nd.R16 {
		if zero := rune(digits.Lo); zero <= r && r <= rune(digits.Hi) {
			return '0' + r - zero
		}
	}
	return r
}

// javaParseDouble is Double.valueOf. Unlike Go it allows blanks around the number
// and a type suffix, and knows one spelling each of NaN and Infinity.
func javaParseDouble(s string) (float64, bool) {
	s = javaTrim(s)
	sign := 1.0
	if rest, negative := strings.CutPrefix(s, "-"); negative {
		sign, s = -1, rest
	} else {
		s = strings.TrimPrefix(s, "+")
	}
	switch {
	case s == "NaN":
		return math.NaN(), true
	case s == "Infinity":
		return math.Inf(int(sign)), true
	case s == "", !isDigit(s[0]) && s[0] != '.', strings.Contains(s, "_"):
		return 0, false
	}
	if last := len(s) - 1; strings.Contains("fFdD", s[last:]) {
		s = s[:last]
	}
	f, err := strconv.ParseFloat(s, 64)
	return math.Copysign(f, sign), err == nil || errors.Is(err, strconv.ErrRange)
}

// javaCompareDoubles is Double.compareTo: NaN is the greatest value and -0 is below 0.
func javaCompareDoubles(a, b float64) int {
	switch {
	case math.IsNaN(a) || math.IsNaN(b):
		return cmp.Compare(b, a) // Go ranks NaN lowest
	case a == b:
		return cmp.Compare(math.Copysign(1, a), math.Copysign(1, b))
	}
	return cmp.Compare(a, b)
}
