package filter

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mqlab/mqlab/engine/internal/typo"
)

// SyntaxError says where a filter is wrong and what to write instead.
type SyntaxError struct {
	// Column counts characters from 1 at the start of the expression, line breaks included.
	Column int
	// Code names the kind of mistake, for translation; the codes are listed in this file.
	// Near is the text at Column, cut to maxNear characters, and empty at the end of input.
	Code, Near, Message string
}

const maxNear = 40

func (e *SyntaxError) Error() string {
	place := "column " + strconv.Itoa(e.Column)
	if e.Near != "" {
		place += ", near " + strconv.Quote(e.Near)
	}
	return place + ": " + e.Message
}

type mistake struct{ code, message string }

func (m mistake) at(source string, start, end int) *SyntaxError {
	near := []rune(source[start:end])
	return &SyntaxError{
		Column:  utf8.RuneCountInString(source[:start]) + 1,
		Code:    m.code,
		Near:    string(near[:min(len(near), maxNear)]),
		Message: m.message,
	}
}

// mayDropRest is why we refuse some filters that a real broker accepts (SQL-7).
const mayDropRest = "; RocketMQ can silently ignore the rest of such a filter"

// Habits from other languages and keyboards.
var (
	bangEquals    = mistake{"not-equals", "write <> instead of !="}
	doubleEquals  = mistake{"double-equals", "write a single = to compare"}
	swappedEquals = mistake{"swapped-equals", "the = comes second: write >= or <="}
	ampersands    = mistake{"and-symbol", "write AND instead of &&"}
	bars          = mistake{"or-symbol", "write OR instead of ||, which is for tag subscriptions"}
	bang          = mistake{"not-symbol", "write NOT (...) instead of !"}
	like          = mistake{"like", "there is no LIKE: write CONTAINS, STARTSWITH or ENDSWITH 'text', without %" + mayDropRest}
	likeInV4      = mistake{"like-v4", "there is no LIKE in RocketMQ 4: compare whole values with = or IN ('x', 'y')" + mayDropRest}
	needsV5       = mistake{"needs-v5", "CONTAINS, STARTSWITH and ENDSWITH need RocketMQ 5: compare whole values with = or IN ('x', 'y')" + mayDropRest}
	wrongQuotes   = mistake{"wrong-quotes", "put text in single quotes, as in 'text', and property names in none"}
	curlyQuotes   = mistake{"curly-quotes", "this quote is not the plain one: put text in straight single quotes, as in 'text'"}
	oddSpace      = mistake{"odd-space", "this is a full-width, no-break or invisible character: delete it or type a plain space"}
	arithmetic    = mistake{"arithmetic", "there is no arithmetic: have the producer put the result in a property" + mayDropRest}
	hyphen        = mistake{"hyphen", "a filter can neither subtract nor read a name that has a hyphen: have the producer set a property such as order_id" + mayDropRest}
	function      = mistake{"function", "there are no functions: have the producer put the result in a property" + mayDropRest}
	star          = mistake{"star", "there is no arithmetic and no wildcard: have the producer put the result in a property, or write TRUE to match every message"}
	division      = mistake{"division", "there is no arithmetic: have the producer put the result in a property"}
	badName       = mistake{"bad-name", "a property name has only A-Z, a-z, 0-9, _ and $, and no digit first; put text in single quotes"}
	badCharacter  = mistake{"bad-character", "this character has no meaning in a filter: delete it, or put it in single quotes if it is text"}
)

// Mistakes of grammar.
var (
	emptyFilter     = mistake{"empty", "the filter is empty: write a condition such as amount > 100"}
	unclosedString  = mistake{"unclosed-string", "this text is never closed: end it with ', and write '' for a quote inside it"}
	unclosedComment = mistake{"unclosed-comment", "this comment is never closed: end it with */"}
	unclosedParen   = mistake{"unclosed-parenthesis", "this ( is never closed: add a )"}
	unopenedParen   = mistake{"unopened-parenthesis", "this ) closes nothing: delete it or add a (" + mayDropRest}
	expectedValue   = mistake{"expected-value", "expected a property name, a number or 'text' here"}
	expectedText    = mistake{"expected-text", "expected text in single quotes here; numbers need them too, as in '1'"}
	expectedList    = mistake{"expected-list", "write the list as IN ('x', 'y')"}
	expectedAnd     = mistake{"expected-and", "write the range as BETWEEN 1 AND 5"}
	expectedNull    = mistake{"expected-null", "write IS NULL or IS NOT NULL; compare values with = or <>"}
	expectedJoin    = mistake{"expected-operator", "expected a comparison, AND, OR or ) here"}
	misplacedNot    = mistake{"misplaced-not", "after a value, write NOT IN, NOT BETWEEN, IS NOT NULL or <>"}
	trailingText    = mistake{"trailing-text", "RocketMQ would silently ignore everything from here on: join it with AND or OR, or delete it"}
	tooDeep         = mistake{"too-deep", "the filter nests more than " + strconv.Itoa(MaxDepth) + " levels deep: flatten it"}
)

// Mistakes of meaning (SQL-4).
var (
	notCondition  = mistake{"not-a-condition", "this is a value where a condition belongs: compare it, as in amount > 100"}
	notOrderable  = mistake{"not-a-number", "<, <=, >, >= and BETWEEN compare numbers only: write a number without quotes, or use = or IN"}
	tightNot      = mistake{"not-binds-tightly", "NOT applies only to the value right after it: write NOT (amount > 100)"}
	chainedOrder  = mistake{"chained-comparison", "a condition has no order: write amount > 1 AND amount < 5"}
	equalsNull    = mistake{"equals-null", "NULL cannot be compared: write IS NULL or IS NOT NULL"}
	mixedLiterals = mistake{"mixed-literals", "TRUE and FALSE cannot be compared with a number or text: put a property on one side"}
	inNeedsName   = mistake{"in-needs-property", "IN needs a property name on its left, as in region IN ('x', 'y')"}
	swappedBounds = mistake{"swapped-bounds", "write the smaller bound of BETWEEN first"}
	zeroDecimal   = mistake{"zero-decimal", "RocketMQ refuses a decimal that equals zero: write 0, or 1e-300 if the property has decimals"}
	hugeNumber    = mistake{"number-too-large", "this number is too large: integers end at 9223372036854775807 and decimals near 1.8e308"}
	leadingZero   = mistake{"leading-zero", "only a plain 0 or a decimal may start with 0: drop the zero or the L, or put it in single quotes" + mayDropRest}
)

// strayCharacter explains a character that starts no token.
func strayCharacter(r rune) mistake {
	switch {
	case r == '"' || r == '`':
		return wrongQuotes
	case strings.ContainsRune(typo.CurlyQuotes, r):
		return curlyQuotes
	case plainForm(r) != "":
		return mistake{"full-width", "this is a full-width or typographic character: switch to English input and type " + plainForm(r)}
	case !strconv.IsPrint(r):
		return oddSpace
	case r == '.' || unicode.IsLetter(r):
		return badName
	}
	return badCharacter
}

// plainForm gives what to type for a character from a Chinese keyboard or a word processor.
func plainForm(r rune) string {
	return cmp.Or(formsInFilters[r], typo.PlainForm(r))
}

var formsInFilters = map[rune]string{'【': "(", '】': ")", '—': "- or _"}
