package filter

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A token's kind is one of these, or the symbol or upper-case keyword itself.
const (
	tokenEnd     = ""
	tokenName    = "name"
	tokenLiteral = "literal"
)

type token struct {
	kind       string
	start, end int
	literal    value
}

var (
	symbols      = []string{"<>", "<=", ">=", "<", ">", "=", "(", ")", ",", "+", "-"}
	keywords     = []string{"NOT", "AND", "OR", "BETWEEN", "IN", "IS", "NULL", "TRUE", "FALSE"}
	textKeywords = []string{"CONTAINS", "STARTSWITH", "ENDSWITH"}
	// foreignSymbols are tried before symbols, in this order.
	foreignSymbols = []struct {
		text string
		mistake
	}{
		{"!=", bangEquals}, {"==", doubleEquals}, {"=>", swappedEquals}, {"=<", swappedEquals},
		{"&&", ampersands}, {"&", ampersands}, {"||", bars}, {"|", bars}, {"!", bang},
		{"[", expectedList}, {"/*", unclosedComment}, {"*", star}, {"/", division}, {"%", division},
	}
)

// lexer reads one token ahead. After the first mistake it gives only tokenEnd,
// so the parser winds down without checking for errors at every step.
type lexer struct {
	source        string
	dialect       Dialect
	token         token
	previousEnd   int
	lastLineBreak int
	err           *SyntaxError
}

func newLexer(source string, dialect Dialect) lexer {
	l := lexer{source: source, dialect: dialect, lastLineBreak: strings.LastIndexAny(source, "\r\n")}
	l.advance()
	return l
}

func (l *lexer) fail(m mistake, start, end int) {
	if l.err == nil {
		l.err = m.at(l.source, start, end)
	}
	l.token = token{start: len(l.source), end: len(l.source)}
}

func (l *lexer) advance() {
	l.previousEnd = l.token.end
	start := l.skipBlanks(l.token.end)
	l.token = token{start: start, end: start}
	switch rest := l.source[start:]; {
	case rest == "":
	case rest[0] == '\'':
		l.readText(rest)
	case isDigit(rest[0]), len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		l.readNumber(rest)
	case isNamePart(rest[0]):
		l.readWord(rest[:skip(rest, 0, isNamePart)])
	default:
		l.readSymbol(rest)
	}
}

// skipBlanks passes blanks and comments. To RocketMQ, "--" starts a comment only
// if a line break follows; otherwise it is two minus signs.
func (l *lexer) skipBlanks(at int) int {
	for {
		at = skip(l.source, at, isBlank)
		switch rest := l.source[at:]; {
		case strings.HasPrefix(rest, "--") && at < l.lastLineBreak:
			at += strings.IndexAny(rest, "\r\n")
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			at += strings.Index(rest[2:], "*/") + len("/**/")
		default:
			return at
		}
	}
}

func (l *lexer) emit(kind string, length int, literal value) {
	l.token = token{kind, l.token.start, l.token.start + length, literal}
}

// reject fails at a part of the token being read.
func (l *lexer) reject(m mistake, offset, length int) {
	l.fail(m, l.token.start+offset, l.token.start+offset+length)
}

func (l *lexer) readWord(word string) {
	upper := strings.ToUpper(word)
	if slices.Contains(keywords, upper) || l.dialect != V4 && slices.Contains(textKeywords, upper) {
		l.emit(upper, len(word), value{})
	} else {
		l.emit(tokenName, len(word), value{})
	}
}

func (l *lexer) readSymbol(rest string) {
	for _, foreign := range foreignSymbols {
		if strings.HasPrefix(rest, foreign.text) {
			l.reject(foreign.mistake, 0, len(foreign.text))
			return
		}
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			l.emit(symbol, len(symbol), value{})
			return
		}
	}
	r, size := utf8.DecodeRuneInString(rest)
	l.reject(strayCharacter(r), 0, size)
}

func (l *lexer) readText(rest string) {
	for i := 1; i < len(rest); i++ {
		if strings.HasPrefix(rest[i:], "''") {
			i++
		} else if rest[i] == '\'' {
			l.emit(tokenLiteral, i+1, value{kind: kindText, text: strings.ReplaceAll(rest[1:i], "''", "'")})
			return
		}
	}
	// Text opened in English input mode is often closed in Chinese mode.
	if curly := strings.IndexAny(rest, "‘’"); curly >= 0 {
		l.reject(curlyQuotes, curly, len("’"))
		return
	}
	l.reject(unclosedString, 0, len(rest))
}

func (l *lexer) readNumber(rest string) {
	whole := skip(rest, 0, isDigit)
	end := whole
	if hasAt(rest, end, ".") {
		end = skip(rest, end+1, isDigit)
	}
	if hasAt(rest, end, "eE") {
		digits := end + 1
		if hasAt(rest, digits, "+-") {
			digits++
		}
		if after := skip(rest, digits, isDigit); after > digits {
			end = after
		}
	}
	if end > whole {
		l.readDecimal(rest[:end])
		return
	}
	if hasAt(rest, end, "lL") || rest[:end] == "0" && hasAt(rest, end, "xX") { // there is no hexadecimal
		end++
	}
	l.readInteger(rest[:whole], end)
}

func (l *lexer) readDecimal(text string) {
	switch f, _ := javaParseDouble(text); {
	case f == 0:
		l.reject(zeroDecimal, 0, len(text))
	case math.IsInf(f, 0):
		l.reject(hugeNumber, 0, len(text))
	default:
		l.emit(tokenLiteral, len(text), value{kind: kindDouble, double: f})
	}
}

// readInteger picks the kind by size alone: an L does not make 5L an int64.
func (l *lexer) readInteger(digits string, length int) {
	switch n, err := strconv.ParseInt(digits, 10, 64); {
	case digits[0] == '0' && length > 1:
		l.reject(leadingZero, 0, length)
	case err != nil:
		l.reject(hugeNumber, 0, length)
	case n > math.MaxInt32:
		l.emit(tokenLiteral, length, integerValue(kindInt64, n))
	default:
		l.emit(tokenLiteral, length, integerValue(kindInt32, n))
	}
}

func skip(s string, at int, while func(byte) bool) int {
	for at < len(s) && while(s[at]) {
		at++
	}
	return at
}

func hasAt(s string, at int, anyOf string) bool {
	return at < len(s) && strings.IndexByte(anyOf, s[at]) >= 0
}

func isBlank(c byte) bool { return strings.IndexByte(" \t\n\r\f", c) >= 0 }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNamePart(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '_' || c == '$'
}
