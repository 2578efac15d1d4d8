package filter

import "iter"

// Strings yields the quoted strings of a filter that parses, without their quotes.
func Strings(expression string, dialect Dialect) iter.Seq[string] {
	return func(yield func(string) bool) {
		for l := newLexer(expression, dialect); l.token.kind != tokenEnd; l.advance() {
			if l.token.kind == tokenLiteral && l.token.literal.kind == kindText && !yield(l.token.literal.text) {
				return
			}
		}
	}
}
