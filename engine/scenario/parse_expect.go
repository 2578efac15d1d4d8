package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/decode"
)

var subjects = []string{kindGroup, kindMember, kindProducer, kindTopic, "order"}

func (r *reader) expectation(n *decode.Node, e *Expectation) {
	if !r.Want(n, decode.Map) {
		return
	}
	e.SourceLine = n.Line
	if e.Subject = r.exactlyOne(n, "expect", subjects...); e.Subject == "" {
		return
	}
	known := tallies[e.Subject]
	if len(n.Items) == 1 {
		r.Fail(n, "needs-any", "expect", strings.Join(known, ", "))
	}
	for _, item := range n.Items {
		switch {
		case item.Key == e.Subject:
			r.Want(item, decode.Scalar)
			e.Name = item.Text
		case slices.Contains(known, item.Key):
			e.Checks = append(e.Checks, r.check(item))
		default:
			r.UnknownField(item, known)
		}
	}
}

// operators pairs each spelling with its meaning, the longer ones first.
var operators = [][2]string{
	{"<=", "<="}, {">=", ">="}, {"<>", "<>"}, {"!=", "<>"}, {"==", "="}, {"=", "="}, {"<", "<"}, {">", ">"},
}

func cutOperator(text string) (operator, operand string) {
	text = strings.TrimSpace(text)
	for _, pair := range operators {
		if rest, ok := strings.CutPrefix(text, pair[0]); ok {
			return pair[1], strings.TrimSpace(rest)
		}
	}
	return "=", text
}

func (r *reader) check(n *decode.Node) Check {
	operator, operand := cutOperator(n.Text)
	if n.Key == "state" {
		if operand == "" || operator != "=" && operator != "<>" {
			r.Fail(n, "want-state", n.Brief())
		}
		return Check{Tally: n.Key, Operator: operator, Word: operand}
	}
	number, err := strconv.ParseInt(operand, 10, 64)
	if err != nil {
		r.Fail(n, "want-check", n.Key, n.Brief())
	}
	return Check{Tally: n.Key, Operator: operator, Number: number}
}
