// Package regexp stands in for the standard one in the WASM, where compiling patterns would slow every start.
// It is not for outside use.
package regexp

import "strings"

// matchers do the work of the YAML library's patterns. Those of templ serve inline styles and scripts,
// which the views do not use.
var matchers = map[string]func(string) bool{
	`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`: isFloat,
	`^[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+(?:\.[0-9_]*)?$`:    isBase60,
}

// Regexp is a pattern's text.
type Regexp string

// MustCompile accepts any pattern.
func MustCompile(pattern string) Regexp { return Regexp(pattern) }

// MatchString panics for a pattern that has no matcher.
func (r Regexp) MatchString(s string) bool {
	match, ok := matchers[string(r)]
	if !ok {
		panic("the WASM cannot match " + string(r))
	}
	return match(s)
}

const digits = "0123456789"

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

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func only(s, allowed string) bool { return strings.Trim(s, allowed) == "" }
