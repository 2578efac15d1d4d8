package scenario

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/decode"
	"github.com/mqlab/mqlab/engine/limit"
)

func (r *reader) handler(n *decode.Node, h *Handler) {
	before := len(r.Problems)
	r.Struct(n, h)
	r.atMost(n.Near("rules"), "rules", len(h.Rules), limit.Rules)
	if len(r.Problems) > before {
		return
	}
	for i := range h.Rules {
		if looksSplit(h.Rules, i) {
			r.Fail(n.Near("rules").NearItem(i), "split-rule", h.Rules[i].When)
		}
	}
}

func (r *reader) rule(n *decode.Node, rule *Rule) {
	r.noEmptyCondition(n, "when")
	r.Struct(n, rule)
	if rule.When != "" {
		r.checkSQL(n.Near("when"))
	}
}

// noEmptyCondition refuses a condition that is named and left empty, which would match everything.
func (r *reader) noEmptyCondition(n *decode.Node, key string) {
	i := slices.IndexFunc(n.Items, func(item *decode.Node) bool { return item.Key == key })
	if i >= 0 && (n.Items[i].Kind == decode.Null || n.Items[i].Brief() == "") {
		r.Fail(n.Items[i], "empty-condition", key)
	} else {
		r.NoBlanks(n)
	}
}

// looksSplit reports whether a rule has only a condition, and stands beside one that has none. That is what
// one dash too many makes of a single rule, and it does the opposite: all but the messages that match get the answer.
func looksSplit(rules []Rule, i int) bool {
	matchesAll := func(i int) bool { return 0 <= i && i < len(rules) && rules[i].When == "" }
	return rules[i].When != "" && rules[i] == Rule{When: rules[i].When} && (matchesAll(i-1) || matchesAll(i+1))
}

// spelledOut gives the default answer to each rule that the reader would take for half of one.
func spelledOut(h Handler) Handler {
	h.Rules = slices.Clone(h.Rules)
	for i := range h.Rules {
		if looksSplit(h.Rules, i) {
			h.Rules[i].Then = "succeed"
		}
	}
	return h
}
