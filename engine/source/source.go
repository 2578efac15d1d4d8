// Package source edits a scenario's text, and keeps what the user wrote around the edit.
// It is not for outside use.
package source

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine/internal/decode"
)

// Text is a file as the scenario's reader decodes it: without a byte order mark, and with \n for each line end.
func Text(file []byte) string { return decode.ToText(file) }

// Line writes a command's JSON as one line of a script, without the dash.
func Line(at time.Duration, command []byte) string {
	fields, _ := decode.Read(command)
	if fields == nil {
		return string(command) // too large to be read, which the reader will say
	}
	bareLiterals(fields)
	line := (&decode.Node{Kind: decode.Map}).Put("at", decode.Text(decode.DurationText(at)))
	line.Items = append(line.Items, fields.Items...)
	return line.Flow()
}

// bareLiterals spares plain numbers and booleans their quotes. The reader keeps their text either way.
func bareLiterals(n *decode.Node) {
	n.Bare = n.Text == "true" || n.Text == "false" || n.Text != "" && strings.Trim(strings.TrimPrefix(n.Text, "-"), "0123456789") == "" && n.Text != "-"
	for _, item := range n.Items {
		bareLiterals(item)
	}
}

// Append adds lines to the end of a text's script.
func Append(text string, lines []string) string {
	if len(lines) == 0 {
		return text
	}
	return edit(text, "script", func(old *decode.Node, section []string) []string {
		indent := "  "
		if old == nil || len(old.Items) == 0 || !isBlockList(section) {
			section = []string{"script:" + comment(section)}
			for _, item := range cmp.Or(old, &decode.Node{}).Items {
				section = append(section, indent+"- "+item.Flow())
			}
		} else {
			first := section[slices.IndexFunc(section[1:], hasContent)+1]
			indent, _, _ = strings.Cut(first, "-")
		}
		for _, line := range lines {
			section = append(section, indent+"- "+line)
		}
		return section
	})
}

// Set gives a top-level field a value of one line.
func Set(text, field, value string) string {
	return edit(text, field, func(_ *decode.Node, section []string) []string {
		return []string{field + ": " + decode.Text(value).Flow() + comment(section)}
	})
}

// Duration writes a duration as a scenario does.
func Duration(d time.Duration) string { return decode.DurationText(d) }

// edit replaces the lines of a top-level field, or adds them. A text whose fields have no lines of their own,
// such as JSON, is first written out as plain YAML. One that cannot be read stays as it is.
func edit(text, field string, rewrite func(old *decode.Node, section []string) []string) string {
	root, problem := decode.Read([]byte(text))
	if problem != nil {
		return text
	}
	edited := splice(text, root, field, rewrite)
	if after, problem := decode.Read([]byte(edited)); problem == nil && keeps(root, after, field) || problem != nil && problem.Code == "too-large" {
		return edited
	}
	bareLiterals(root)
	plain := root.YAML()
	if root, problem = decode.Read([]byte(plain)); problem != nil {
		return splice(plain, &decode.Node{}, field, rewrite)
	}
	return splice(plain, root, field, rewrite)
}

func splice(text string, root *decode.Node, field string, rewrite func(*decode.Node, []string) []string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	start, end := len(lines), len(lines)
	var old *decode.Node
	for _, item := range root.Items {
		if item.Key == field {
			old, start = item, item.Line-1
		} else if old != nil && item.Line > old.Line {
			end = min(end, item.Line-1)
		}
	}
	// Comments and blank lines at the end belong to what follows.
	for end > start+1 && !hasContent(lines[end-1]) {
		end--
	}
	start = min(start, end)
	return strings.Join(slices.Concat(lines[:start], rewrite(old, slices.Clone(lines[start:end])), lines[end:]), "\n") + "\n"
}

// keeps reports whether an edit has given the field a value and changed nothing else, nor the items that it had.
func keeps(before, after *decode.Node, field string) bool {
	edited := after.Get(field)
	return edited != nil && !slices.ContainsFunc(before.Items, func(item *decode.Node) bool {
		if item.Key == field {
			return len(edited.Items) < len(item.Items) || !slices.EqualFunc(item.Items, edited.Items[:len(item.Items)], same)
		}
		return item.Kind != decode.Null && !same(item, after.Near(item.Key))
	})
}

func same(a, b *decode.Node) bool { return a.Flow() == b.Flow() }

func hasContent(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#' && line != "..." && line != "---"
}

func isBlockList(section []string) bool {
	i := slices.IndexFunc(section[min(1, len(section)):], hasContent)
	return i >= 0 && strings.HasPrefix(strings.TrimSpace(section[i+1]), "-")
}

// comment is the one that ends a section's first line, if there is no doubt that it is one.
func comment(section []string) string {
	if len(section) > 0 {
		if i := strings.LastIndex(section[0], " #"); i >= 0 && !strings.ContainsAny(section[0][i:], `"'`) {
			return section[0][i:]
		}
	}
	return ""
}
