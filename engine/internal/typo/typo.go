// Package typo finds the characters that a Chinese keyboard, a word processor or a pasted web page leaves where
// plain ASCII was meant. It is not for outside use.
//
// The same characters are correct in Chinese text, so how much is suspected depends on what the text is for,
// and on whether it has any letter outside ASCII.
package typo

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Use is what a text is for. Each use suspects all that the one before it does, and more.
type Use int

// The uses.
const (
	// Prose, such as a title or a body, may hold anything.
	Prose Use = iota
	// Literal is a string of SQL92, whose author has already said where it begins and ends.
	Literal
	// Value is compared with other text, so it must not hold an invisible character or quotes that were meant for YAML.
	Value
	// Word is a key or a tag. Without Chinese in it, it has no use for full-width marks.
	Word
	// Item is one of a list, so a separator in it probably means that several have run together.
	Item
	// Syntax is a number, a duration or a fixed word, in which every full-width mark is wrong.
	Syntax
)

// Kind says what is wrong. The values are the codes of the scenario's errors.
type Kind string

// The kinds.
const (
	Invisible   Kind = "invisible"
	CurlyQuote  Kind = "curly-quote"
	StrayQuote  Kind = "stray-quote"
	FullWidth   Kind = "full-width"
	RunTogether Kind = "run-together"
)

// Typo is a character that was probably not meant.
type Typo struct {
	Kind Kind
	Char rune
}

const (
	openingQuotes = "‘“「『"
	closingQuotes = "’”」』"
	// CurlyQuotes are all that stand in for ' and ".
	CurlyQuotes = openingQuotes + closingQuotes + "＇＂´„"
	// Separators stand in for a comma or a bar between the items of a list.
	Separators = "，、；｜､‖"
	// wordMarks stand in for the ASCII marks that keys and tags are commonly built with.
	wordMarks = Separators + "：＊＿－．。／＝−–—"

	zeroWidthNonJoiner, zeroWidthJoiner, ideographicSpace = '\u200c', '\u200d', '\u3000'
)

// Find returns the first character of a text that its use makes suspect.
func Find(text string, use Use) (Typo, bool) {
	if use == Prose {
		return Typo{}, false
	}
	foreign := strings.ContainsFunc(text, isForeignLetter)
	if t, found := findQuote(text, use, foreign); found {
		return t, true
	}
	for i, c := range text {
		switch {
		case c < utf8.RuneSelf:
		case IsInvisible(c) && !belongs(text, i, c):
			return Typo{Invisible, c}, true
		case use == Item && strings.ContainsRune(Separators, c):
			return Typo{RunTogether, c}, true
		case use == Syntax && PlainForm(c) != "",
			use >= Word && !foreign && (strings.ContainsRune(wordMarks, c) || isFullWidth(c) && (unicode.IsLetter(c) || unicode.IsDigit(c))),
			use >= Value && strings.HasPrefix(text[i:], "｛n｝"):
			return Typo{FullWidth, c}, true
		}
	}
	return Typo{}, false
}

// findQuote finds a quote that was meant to enclose the text, and has become a part of it.
func findQuote(text string, use Use, foreign bool) (Typo, bool) {
	first, _ := utf8.DecodeRuneInString(text)
	last, size := utf8.DecodeLastRuneInString(text)
	isCurly := func(c rune) bool { return strings.ContainsRune(CurlyQuotes, c) }
	isStraight := func(c rune) bool { return c == '"' || c == '\'' }
	switch several := len(text) > size; {
	case several && (use >= Word || use == Value && !foreign) && isCurly(first) && (isCurly(last) || isStraight(last)):
		return Typo{CurlyQuote, first}, true
	case several && use >= Word && isStraight(last) && first == last:
		return Typo{StrayQuote, last}, true
	}
	for i, c := range text {
		if !isCurly(c) || isApostrophe(text, i, c) {
			continue
		}
		// In IN ('a’, ‘b') two curly quotes make one string of two.
		rest := text[i+utf8.RuneLen(c):]
		reopened := strings.ContainsRune(closingQuotes, c) && strings.ContainsAny(rest, openingQuotes)
		unpaired := !strings.ContainsAny(rest, CurlyQuotes)
		return Typo{CurlyQuote, c}, reopened || use == Syntax || use >= Word && (unpaired || !foreign)
	}
	return Typo{}, false
}

// isApostrophe reports whether the character at a byte offset is as in O’Brien.
func isApostrophe(text string, offset int, c rune) bool {
	before, after := neighbours(text, offset, c)
	return c == '’' && unicode.IsLetter(before) && unicode.IsLetter(after)
}

// belongs reports whether an invisible character has a job where it stands: a joiner inside an emoji or a Persian
// word, or a full-width space between Chinese words.
func belongs(text string, offset int, c rune) bool {
	before, after := neighbours(text, offset, c)
	if c == ideographicSpace {
		return isForeignLetter(before) && after != 0 || isForeignLetter(after) && before != 0
	}
	return (c == zeroWidthJoiner || c == zeroWidthNonJoiner) && before >= utf8.RuneSelf && after >= utf8.RuneSelf
}

// neighbours gives 0 at an end of the text.
func neighbours(text string, offset int, c rune) (before, after rune) {
	if offset > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[:offset])
	}
	if rest := text[offset+utf8.RuneLen(c):]; rest != "" {
		after, _ = utf8.DecodeRuneInString(rest)
	}
	return before, after
}

func isFullWidth(c rune) bool { return '！' <= c && c <= '～' }

func isForeignLetter(c rune) bool {
	return c >= utf8.RuneSelf && unicode.IsLetter(c) && !isFullWidth(c)
}

// IsInvisible reports whether a character outside ASCII shows as a space, or not at all.
func IsInvisible(c rune) bool {
	return '\u2000' <= c && c <= '\u200f' || '\u2028' <= c && c <= '\u202f' || '\u205f' <= c && c <= '\u2069' ||
		strings.ContainsRune("\u0085\u00a0\u00ad\u3000\u3164\ufeff", c)
}

// CodePoint names a character that cannot be shown: "U+200B".
func CodePoint(c rune) string { return fmt.Sprintf("%U", c) }

// PlainForm gives what to type in place of a character, or "" if it stands in for nothing.
func PlainForm(c rune) string {
	if isFullWidth(c) {
		return string(c - '！' + '!')
	}
	return plainForms[c]
}

var plainForms = map[rune]string{
	'。': ".", '、': ",", '､': ",", '‖': "||", '《': "<", '》': ">", '【': "[", '】': "]", '￥': "$",
	'≠': "<>", '≤': "<=", '≥': ">=", '−': "-", '–': "-", '—': "-",
}
