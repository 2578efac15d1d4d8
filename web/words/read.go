package words

import (
	"strconv"
	"strings"
)

// read adds a file's texts. It knows only the YAML that the files use: a key and its text on one line, each plain or
// quoted, with perhaps an anchor or an alias. The YAML library would take a quarter of the WASM's start.
// A test holds the two to the same result for every file.
func read(file string, texts map[string]string) {
	anchors := map[string]string{}
	for line := range strings.Lines(file) {
		key, value, found := cutKey(strings.TrimSpace(line))
		if !found {
			continue
		}
		if alias, ok := strings.CutPrefix(value, "*"); ok {
			texts[key] = anchors[alias]
		} else if anchored, ok := strings.CutPrefix(value, "&"); ok {
			anchor, text, _ := strings.Cut(anchored, " ")
			anchors[anchor] = unquote(text)
			texts[key] = anchors[anchor]
		} else {
			texts[key] = unquote(value)
		}
	}
}

func cutKey(line string) (key, value string, found bool) {
	if strings.HasPrefix(line, "#") {
		return "", "", false
	}
	if quoted, ok := strings.CutPrefix(line, `"`); ok {
		return strings.Cut(quoted, `": `)
	}
	return strings.Cut(line, ": ")
}

func unquote(text string) string {
	switch {
	case strings.HasPrefix(text, "'"):
		return strings.ReplaceAll(strings.TrimSuffix(text[1:], "'"), "''", "'")
	case strings.HasPrefix(text, `"`):
		text, _ = strconv.Unquote(text)
	}
	return text
}
