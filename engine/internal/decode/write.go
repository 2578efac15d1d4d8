package decode

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// lineWidth is where YAML gives up a one-line form for a block.
const lineWidth = 110

// JSON writes n compactly.
func (n *Node) JSON() string {
	return n.inline(",", func(key string) string { return jsonString(key) + ":" }, jsonString)
}

func jsonString(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// Flow writes n as YAML on one line.
func (n *Node) Flow() string {
	return n.inline(", ", func(key string) string { return yamlKey(key, " ") + " " }, yamlString)
}

func (n *Node) inline(comma string, key, text func(string) string) string {
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		if parts[i] = item.inline(comma, key, text); n.Kind == Map {
			parts[i] = key(item.Key) + parts[i]
		}
	}
	switch {
	case n.Kind == Map:
		return "{" + strings.Join(parts, comma) + "}"
	case n.Kind == List:
		return "[" + strings.Join(parts, comma) + "]"
	case n.Kind == Null:
		return "null"
	case n.Bare:
		return n.Text
	}
	return text(n.Text)
}

// YAML writes a map as a document: what is short stays on one line, but each map in a list gets its own.
func (n *Node) YAML() string {
	var out strings.Builder
	n.block(&out, "", "")
	return out.String()
}

// block writes the items of n, the first after lead and the others after indent.
func (n *Node) block(out *strings.Builder, lead, indent string) {
	for _, item := range n.Items {
		head := lead + "-"
		if n.Kind == Map {
			head = lead + yamlKey(item.Key, "\n"+indent)
		}
		lead = indent
		switch flow := item.Flow(); {
		case len(item.Items) == 0, len(head)+len(flow) < lineWidth && !item.hasTable():
			out.WriteString(head + " " + flow + "\n")
		case n.Kind == List:
			item.block(out, head+" ", indent+"  ")
		default:
			out.WriteString(head + "\n")
			item.block(out, indent+"  ", indent+"  ")
		}
	}
}

// hasTable reports whether a list of maps lies within n.
func (n *Node) hasTable() bool {
	return slices.ContainsFunc(n.Items, func(item *Node) bool {
		return n.Kind == List && item.Kind == Map || item.hasTable()
	})
}

// yamlKey writes a key and its colon. YAML wants a very long key announced by "?" and ended by gap.
func yamlKey(key, gap string) string {
	const longestPlainKey = 1000
	if key = yamlString(key); len(key) > longestPlainKey {
		return "? " + key + gap + ":"
	}
	return key + ":"
}

// yamlString quotes all but words and durations. Go's escapes are YAML's too.
func yamlString(text string) string {
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_. ", c)
	}
	_, isBool := Bool(&Node{Text: text})
	isNumber := !strings.ContainsFunc(text, unicode.IsLetter)
	if isNumber || isBool || strings.EqualFold(text, "null") || strings.ContainsFunc(text, odd) || strings.Trim(text, "-. ") != text {
		return strconv.Quote(text)
	}
	return text
}
