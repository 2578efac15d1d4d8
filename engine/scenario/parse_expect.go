package scenario

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mqlab/mqlab/engine/internal/decode"
	"github.com/mqlab/mqlab/engine/internal/typo"
)

func (r *reader) expectation(n *decode.Node, e *Expectation) {
	if !r.Want(n, decode.Map) {
		return
	}
	e.SourceLine = n.Line
	switch e.Subject = r.exactlyOne(n, "expect", subjects...); e.Subject {
	case "":
	case subjectEvent:
		r.eventCondition(n, e)
	case subjectTime:
		r.Struct(n, &struct{}{}, subjectTime)
		e.Name, e.Checks = "now", []Check{r.valueCheck(n.Near(subjectTime), timeField)}
	default:
		r.namedCondition(n, e)
	}
}

func (r *reader) namedCondition(n *decode.Node, e *Expectation) {
	known, settings := tallies[e.Subject], checkableSettings(e.Subject)
	if len(n.Items) == 1 {
		r.Fail(n, "needs-any", "expect", strings.Join(known, ", "))
	}
	for _, item := range n.Items {
		setting := slices.IndexFunc(settings, func(f decode.Field) bool { return f.Name == item.Key })
		// outbox is both: a number means the tally, a word the setting.
		counted := slices.Contains(known, item.Key) && strings.ContainsAny(item.Text, "0123456789")
		switch {
		case item.Key == e.Subject:
			r.Want(item, decode.Scalar)
			if e.Name = item.Text; e.Subject == subjectOrder { // any other name must be declared
				r.Mistyped(item, typo.Word)
			}
		case setting >= 0 && !counted:
			e.Checks = append(e.Checks, r.valueCheck(item, settings[setting]))
		case !slices.Contains(known, item.Key):
			r.UnknownField(item, append(slices.Clone(known), decode.Names(settings)...))
		case item.Key == upField.Name:
			e.Checks = append(e.Checks, r.valueCheck(item, upField))
		default:
			e.Checks = append(e.Checks, r.tallyCheck(item))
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

func (r *reader) tallyCheck(n *decode.Node) Check {
	operator, operand := cutOperator(n.Text)
	if n.Key == "state" {
		if operand == "" || operator != "=" && operator != "<>" {
			r.Fail(n, "want-state", n.Brief())
		} else if first, _ := utf8.DecodeRuneInString(operand); typo.PlainForm(first) != "" { // such as ≠ paid
			r.Mistyped(part(n, operand), typo.Syntax)
		} else {
			r.Mistyped(part(n, operand), typo.Word)
		}
		return Check{Tally: n.Key, Operator: operator, Word: operand}
	}
	number, err := strconv.ParseInt(decode.Digits(operand), 10, 64)
	if err != nil {
		r.Reject(n, "want-check", n.Key, n.Brief())
	}
	return Check{Tally: n.Key, Operator: operator, Number: number}
}

func (t *topology) checkSubject(n *decode.Node, e Expectation) {
	if !slices.Contains([]string{subjectOrder, subjectEvent, subjectTime}, e.Subject) {
		t.checkExists(n, e.Subject)
	}
}

// expectationNode is the reverse of reader.expectation.
func expectationNode(e Expectation) *decode.Node {
	n := emptyMap().Put(e.Subject, decode.Text(e.Name))
	if e.Where != "" {
		n.Put("where", decode.Text(e.Where))
	}
	for _, check := range e.Checks {
		if check != atLeastOne {
			n.Put(check.Tally, checkNode(check))
		}
	}
	return n
}

func checkNode(check Check) *decode.Node {
	operand := encode(check.Number)
	if check.Word != "" {
		operand = decode.Text(check.Word)
	}
	if _, rest := cutOperator(operand.Text); check.Operator != "=" || rest != operand.Text {
		return decode.Text(check.Operator + " " + operand.Text)
	}
	return operand
}
