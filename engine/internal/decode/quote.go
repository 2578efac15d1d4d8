package decode

import (
	"strings"

	"github.com/mqlab/mqlab/engine/internal/typo"
)

// mostQuoteChecks bounds how often unclosedQuote has the library read the text again.
const mostQuoteChecks = 8

// unclosedQuote looks for a quote that was left open, up to the line at which the text fails.
// YAML lets quoted text run over several lines, so it complains only at the next quote, which may be far below.
func unclosedQuote(lines []string, failing int) *Problem {
	checks := 0
	for i, line := range lines[:failing] {
		bare, open := blankQuoted(line)
		if open < 0 {
			// In {key: "a, tag: "b"}, the quote before b ends the key, and the last one is left over.
			if i+1 == failing && strings.Contains(bare, `"`) && strings.Count(line, `"`)%2 == 1 && strings.Count(line, `"`) > 1 {
				return problem(i+1, "unclosed-quote", `"`)
			}
			continue
		}
		quote := line[open : open+1]
		if checks++; checks > mostQuoteChecks {
			return nil
		}
		if !endsInsideQuotes(strings.Join(lines[:i+1], "")) || closes(strings.Join(lines[i+1:], ""), quote) {
			continue
		}
		if at := strings.LastIndexAny(line[open:], typo.CurlyQuotes); at >= 0 {
			if curly := strings.TrimRight(line[open+at:], " ,]}\n"); len([]rune(curly)) == 1 {
				return problem(i+1, "curly-quote", line[open:open+at]+curly, curly)
			}
		}
		return problem(i+1, "unclosed-quote", quote)
	}
	return nil
}

func endsInsideQuotes(text string) bool {
	_, err := parseYAML(text)
	return err != nil && complaint(err) == "found unexpected end of stream"
}

// closes reports whether the next quote in text looks like the end of a value, and not like the start of another.
func closes(text, quote string) bool {
	before, after, found := strings.Cut(strings.NewReplacer(`\"`, "__", "''", "__").Replace(text), quote)
	rest, _, _ := strings.Cut(after, "\n")
	rest = strings.TrimSpace(rest)
	return found && (rest == "" || strings.ContainsAny(rest[:1], ",]}#") && !strings.HasSuffix(before, ": "))
}

// blankQuoted overwrites quoted text and a comment with "_", byte for byte.
// open is the offset of a quote that the line does not close, or -1.
func blankQuoted(line string) (blanked string, open int) {
	bare := []byte(line)
	var quote byte
	for i := range len(line) {
		c := line[i]
		switch {
		case quote != 0:
			if c == quote && quote != '#' && line[i-1] != '\\' {
				quote = 0
			}
		case strings.IndexByte(`"'#`, c) >= 0 && (i == 0 || strings.IndexByte(" [{,:", line[i-1]) >= 0):
			quote, open = c, i
		default:
			continue
		}
		bare[i] = '_'
	}
	if quote == 0 || quote == '#' {
		open = -1
	}
	return string(bare), open
}
