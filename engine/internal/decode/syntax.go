package decode

import (
	"sort"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/typo"
)

// explainSyntax turns the YAML library's complaint into a line and, for the usual slips, the remedy.
func explainSyntax(text string, err error) *Problem {
	lines := strings.SplitAfter(text, "\n")
	number := failingLine(lines, err)
	line := strings.TrimRight(lines[number-1], "\n")
	margin := line[:len(line)-len(strings.TrimLeft(line, " -\t\u00a0\u3000"))]
	cause := complaint(err)
	if p := unclosedQuote(lines, number); p != nil {
		return p
	}
	if strings.Contains(margin, "\t") {
		return problem(number, "tab")
	}
	if strings.HasPrefix(line[len(margin):], "```") {
		return problem(number, "code-fence")
	}
	if anchor, ok := strings.CutPrefix(cause, "unknown anchor '"); ok {
		return problem(number, "unknown-alias", strings.TrimSuffix(anchor, "' referenced"))
	}
	if value := needsQuotes(line); value != "" {
		return problem(number, "quote-this", value)
	}
	// These slips read as text that runs on, so they may fail only a line or two later.
	for at := number; at >= max(number-2, 1); at-- {
		bare, _ := blankQuoted(lines[at-1])
		if strings.HasPrefix(strings.TrimSpace(bare), "//") {
			return problem(at, "slash-comment")
		}
		if p := lookalike(at, bare); p != nil && (at == number || !strings.Contains(bare, ": ")) {
			return p
		}
	}
	return problem(number, "syntax", cause)
}

// complaint is the library's message without its line.
func complaint(err error) string {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(message, "line ") {
		_, message, _ = strings.Cut(message, ": ")
	}
	return message
}

// failingLine finds the first line by which the text fails as the whole does.
// The library's own line is often missing, or is that of the enclosing block.
func failingLine(lines []string, whole error) int {
	return 1 + sort.Search(len(lines)-1, func(i int) bool {
		_, err := parseYAML(strings.Join(lines[:i+1], ""))
		return err != nil && err.Error() == whole.Error()
	})
}

// needsQuotes returns the line's first unquoted value that YAML takes for syntax: *, %DLQ%g, >= 3 or order-{n}.
func needsQuotes(line string) string {
	bare, _ := blankQuoted(line)
	masked := strings.NewReplacer("{n}", "\x00n\x00", ": ", ", ", "- ", ", ").Replace(bare)
	start := 0
	for _, part := range strings.Split(strings.NewReplacer("{", ",", "}", ",", "[", ",", "]", ",").Replace(masked), ",") {
		value := strings.TrimSpace(part)
		if value == "*" || strings.Contains(value, "\x00") || len(value) > 1 && strings.ContainsAny(value[:1], "%>@`") {
			return strings.TrimSpace(line[start : start+len(part)])
		}
		start += len(part) + 1
	}
	return ""
}

// lookalike finds the first mark that a Chinese keyboard or a word processor puts in place of YAML's own.
func lookalike(line int, text string) *Problem {
	for _, c := range text {
		if typo.IsInvisible(c) {
			return problem(line, "invisible", strings.Trim(text, " \n"), typo.CodePoint(c))
		}
		if strings.ContainsRune("：，、；｛｝【】［］“”‘’＂＇－–—＃", c) {
			return problem(line, "lookalike", string(c))
		}
	}
	return nil
}
