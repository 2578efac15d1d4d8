package words

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Error words the mistakes of a scenario or a command, one a line. Any other error reads as it is.
func (c *Catalog) Error(err error) string {
	mistakes, ok := errors.AsType[scenario.Errors](err)
	if !ok {
		mistake, ok := errors.AsType[*scenario.Error](err)
		if !ok {
			return err.Error()
		}
		mistakes = scenario.Errors{mistake}
	}
	lines := make([]string, len(mistakes))
	for i, e := range mistakes {
		lines[i] = c.mistake(e)
		if e.Line > 0 {
			lines[i] = c.Text("error.line", "line", e.Line, "text", lines[i])
		}
	}
	return strings.Join(lines, "\n")
}

// The Args of an SQL92 error hold the filter's own code and its English.
const sqlCodeArg, sqlMessageArg = 2, 4

// mistake falls back on the error's English if its code has no text, or if the text needs an argument that it lacks.
func (c *Catalog) mistake(e *scenario.Error) string {
	text, translated := c.texts()["error.code."+e.Code]
	words := fill(text, func(name string) any {
		i, err := strconv.Atoi(name)
		if err != nil || i >= len(e.Args) {
			translated = false
			return nil
		}
		if i == sqlMessageArg && strings.HasPrefix(e.Code, "sql") {
			if key := "error.code.sql." + e.Args[sqlCodeArg]; c.Has(key) {
				return c.Text(key)
			}
		}
		return clip(e.Args[i], maxDetail)
	})
	return cmp.Or(when(translated, words.String()), e.Message)
}

// refusal words a Refused event.
func (c *Catalog) refusal(e event.Event) string {
	args := strings.Split(e.Args, "\x00")
	return c.mistake(&scenario.Error{Code: e.Reason, Args: args[:len(args)-1], Message: clip(e.Detail, maxDetail)})
}
