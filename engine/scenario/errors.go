package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/decode"
)

// Error is one mistake in a scenario or a command.
type Error struct {
	// Line counts from 1. It is 0 for a command that was not read from text.
	Line int
	// Code and Args say the same as Message, for a screen to put into another language.
	Code    string
	Args    []string
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return "line " + strconv.Itoa(e.Line) + ": " + e.Message
}

// Errors are the first mistakes found, by line.
type Errors []*Error

// Error gives each mistake a line of text.
func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first *Error.
func (list Errors) Unwrap() []error {
	errs := make([]error, len(list))
	for i, e := range list {
		errs[i] = e
	}
	return errs
}

// errorOf returns Errors, or nil if there is no problem.
func errorOf(problems ...decode.Problem) error {
	var list Errors
	for _, p := range problems {
		e := newError(p)
		// An alias repeats its anchor's mistake.
		if !slices.ContainsFunc(list, func(other *Error) bool { return other.Error() == e.Error() }) {
			list = append(list, e)
		}
	}
	if list == nil {
		return nil
	}
	slices.SortStableFunc(list, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	return list
}

func newError(p decode.Problem) *Error {
	const longestArg, longestQuote = 400, 64
	e := &Error{Line: p.Line, Code: p.Code}
	var pairs []string
	for i, arg := range p.Args {
		e.Args = append(e.Args, clip(arg, longestArg))
		slot := "{" + strconv.Itoa(i) + "}"
		pairs = append(pairs, `"`+slot+`"`, strconv.Quote(clip(arg, longestQuote)), slot, e.Args[i])
	}
	e.Message = strings.NewReplacer(pairs...).Replace(messages[p.Code])
	return e
}

func clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
