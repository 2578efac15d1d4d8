package decode

import (
	"strings"

	"github.com/mqlab/mqlab/engine/internal/typo"
)

// uses are the values of the tag "text".
var uses = map[string]typo.Use{"value": typo.Value, "word": typo.Word, "item": typo.Item}

// Mistyped records a problem, and reports true, if the text of n holds a character that its use makes suspect.
func (d *Decoder) Mistyped(n *Node, use typo.Use) bool {
	t, found := typo.Find(n.Text, use)
	if !found && n.Unquoted && use >= typo.Word && strings.Index(n.Text, `"`) == max(len(n.Text)-1, 0) { // the opening one is missing
		t, found = typo.Typo{Kind: typo.StrayQuote, Char: '"'}, true
	}
	if found {
		d.FailTypo(n, t)
	}
	return found
}

// FailTypo records a problem that names a character in the text of n, and what to type instead.
func (d *Decoder) FailTypo(n *Node, t typo.Typo) {
	switch t.Kind {
	case typo.Invisible:
		d.Fail(n, "invisible", n.Text, typo.CodePoint(t.Char))
	case typo.CurlyQuote:
		d.Fail(n, "curly-quote", n.Text, string(t.Char))
	case typo.StrayQuote:
		d.Fail(n, "stray-quote", n.Text, string(t.Char))
	case typo.RunTogether:
		d.Fail(n, "run-together", n.Text, string(t.Char))
	case typo.FullWidth:
		d.Fail(n, "full-width", n.Text, string(t.Char), typo.PlainForm(t.Char))
	}
}

// Reject is Fail for a value that cannot be read. If a mistyped character explains that, it names the character instead.
func (d *Decoder) Reject(n *Node, code string, args ...string) {
	if !d.Mistyped(n, typo.Syntax) {
		d.Fail(n, code, args...)
	}
}

// swallowsField records a problem, and reports true, if an unquoted value holds the next field of its map.
// In {body: 你好，count：3}, YAML sees only a body.
func (d *Decoder) swallowsField(n *Node, fields []Field, others []string) bool {
	if !n.Unquoted {
		return false
	}
	for i, c := range n.Text {
		if !strings.ContainsRune(typo.Separators, c) {
			continue
		}
		rest := strings.TrimLeft(n.Text[i+len(string(c)):], " ")
		for _, name := range append(Names(fields), others...) {
			if after, ok := strings.CutPrefix(rest, name); ok && (strings.HasPrefix(after, "：") || strings.HasPrefix(after, ":")) {
				d.Fail(n, "full-width", n.Text, string(c), ",")
				return true
			}
		}
	}
	return false
}

// NoBlanks refuses a field that has nothing after its colon. It is for maps in which leaving a field out means
// something else, such as every node or every message.
func (d *Decoder) NoBlanks(n *Node) {
	for _, item := range n.Items {
		if item.Kind == Null && item.Unquoted && item.Text == "" && !strings.ContainsAny(item.Key, ":：") {
			d.Fail(item, "no-value", item.Key)
		}
	}
}
