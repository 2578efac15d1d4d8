// Package regexp stands in for the standard one in the WASM, where compiling patterns would slow every start.
// It is not for outside use.
package regexp

import "strings"

// matchers do the work of every pattern in the YAML library and in templ. wasm/check-patterns fails the build if one is missing.
var matchers = map[string]func(string) bool{
	`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`: isFloat,
	`^[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+(?:\.[0-9_]*)?$`:    isBase60,

	`^[$_a-zA-Z][$_a-zA-Z0-9]*(\.[$_a-zA-Z][$_a-zA-Z0-9]*)*$`: isFunctionName,
	`^(?:[*/]?(?:[0-9a-zA-Z+-.!#%_ \t]|$))*$`:                 isStyleValue,
	`^[a-zA-Z][- a-zA-Z]+$`:                                   func(s string) bool { return len(s) > 1 && only(s[:1], letters) && only(s, letters+"- ") },
	`^[-a-zA-Z]+$`:                                            func(s string) bool { return s != "" && only(s, letters+"-") },
	`^[a-zA-Z-]*$`:                                            func(s string) bool { return only(s, letters+"-") },
}

// Regexp is a pattern's matcher.
type Regexp struct{ MatchString func(string) bool }

// MustCompile takes one of the patterns above.
func MustCompile(pattern string) Regexp { return Regexp{matchers[pattern]} }

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func isFloat(s string) bool {
	if e := strings.IndexAny(s, "eE"); e >= 0 {
		if exponent := unsigned(s[e+1:]); exponent == "" || !only(exponent, digits) {
			return false
		}
		s = s[:e]
	}
	number := strings.Replace(unsigned(s), ".", "", 1)
	return number != "" && only(number, digits)
}

func isBase60(s string) bool {
	whole, fraction, _ := strings.Cut(unsigned(s), ".")
	first, rest, _ := strings.Cut(whole, ":")
	for _, place := range strings.Split(rest, ":") {
		if !only(place, digits) || len(place) != 1 && (len(place) != 2 || place[0] > '5') {
			return false
		}
	}
	return first != "" && first[0] != '_' && only(first+fraction, digits+"_")
}

func isFunctionName(s string) bool {
	for name := range strings.SplitSeq(s, ".") {
		if name == "" || only(name[:1], digits) || !only(name, letters+digits+"$_") {
			return false
		}
	}
	return true
}

// isStyleValue refuses a * or / that follows another, since the two could open or close a comment.
func isStyleValue(s string) bool {
	return only(s, letters+digits+"+,-.!#%_ \t*/") && !strings.Contains(strings.ReplaceAll(s, "*", "/"), "//")
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func only(s, allowed string) bool { return strings.Trim(s, allowed) == "" }
