package decode

import (
	"strings"

	"github.com/mqlab/mqlab/engine/limit"
)

// safeNesting is far more than a scenario may use and far less than overflows a WebAssembly stack.
const safeNesting = 4 * limit.ScenarioDepth

// overNested returns the line where text may nest past safeNesting, or 0.
// The YAML library recurses before we can count levels, and an overflow cannot be recovered from.
// So this bound must never be too low. It may be too high: the tree is held to the exact limit later.
func overNested(text string) int {
	var depths flowDepths
	line, margin, inMargin := 1, 0, true
	for i, c := range text {
		nextIsBlank := i+1 >= len(text) || text[i+1] == ' ' || text[i+1] == '\t' || text[i+1] == '\n'
		// A block nests only by indentation and by leading "- ", "? " and ": ".
		switch {
		case isBreak(c):
			margin, inMargin = 0, true
		case inMargin && (c == ' ' || c == '\t'):
			margin++
		case inMargin && margin > safeNesting && c != '#':
			return line
		case inMargin && nextIsBlank && strings.ContainsRune("-?:", c):
			margin++
		default:
			inMargin = false
		}
		if depths = depths.after(c, nextIsBlank); depths[betweenTokens] > safeNesting {
			return line
		}
		if c == '\n' {
			line++
		}
	}
	return 0
}

func isBreak(c rune) bool { return c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' }

// place is where a reader of flow style stands.
type place int

const (
	betweenTokens place = iota
	inWord
	afterWord // a blank inside or after an unquoted scalar
	inAnchor
	inTag
	inSingleQuotes
	inDoubleQuotes
	inEscape
	inComment
	places
)

// flowDepths follows every reading of the text at once, and keeps the deepest for each place; 0 is none.
// Only a full parser knows which bracket opens a flow collection, so each is assumed to.
type flowDepths [places]int

func (depths flowDepths) after(c rune, nextIsBlank bool) (next flowDepths) {
	if c == '[' || c == '{' {
		next[betweenTokens] = 1
	}
	for from, depth := range depths {
		if depth > 0 {
			to, change := place(from).after(c, nextIsBlank)
			next[to] = max(next[to], depth+change)
		}
	}
	return next
}

func (p place) after(c rune, nextIsBlank bool) (next place, depthChange int) {
	blank := c == ' ' || c == '\t' || isBreak(c)
	switch {
	case p == inEscape:
		return inDoubleQuotes, 0
	case p == inDoubleQuotes && c == '\\':
		return inEscape, 0
	case p == inDoubleQuotes && c == '"', p == inSingleQuotes && c == '\'', p == inComment && isBreak(c), p == inTag && blank:
		return betweenTokens, 0
	case p == inDoubleQuotes, p == inSingleQuotes, p == inComment, p == inTag:
		return p, 0
	case c == '[' || c == '{':
		return betweenTokens, 1
	case c == ']' || c == '}':
		return betweenTokens, -1
	case c == ',' || c == '?' || c == ':' && nextIsBlank:
		return betweenTokens, 0
	case c == '#' && p != inWord:
		return inComment, 0
	case p == inWord || p == afterWord:
		if blank {
			return afterWord, 0
		}
		return inWord, 0
	case blank || c == ':':
		return betweenTokens, 0
	case p == inAnchor:
		return inAnchor, 0
	}
	return tokenStartedBy(c), 0
}

func tokenStartedBy(c rune) place {
	switch c {
	case '"':
		return inDoubleQuotes
	case '\'':
		return inSingleQuotes
	case '&', '*':
		return inAnchor
	case '!':
		return inTag
	}
	return inWord
}
