package filter

import (
	"slices"
	"strings"
)

// evaluate gives the node's value as an operand.
func (n *node) evaluate(p Properties) value {
	switch n.op {
	case opLiteral:
		return n.literal
	case opProperty:
		if text, present := p.Get(n.source); present {
			return value{kind: kindText, text: text}
		}
		return value{kind: kindNull}
	case opNegate:
		return n.operands[0].evaluate(p).minus()
	default:
		return n.test(p).value()
	}
}

// test gives the node's value as a condition.
func (n *node) test(p Properties) Verdict {
	switch n.op {
	case opLiteral, opProperty, opNegate:
		return n.evaluate(p).verdict()
	case opNot:
		return n.operands[0].test(p).not()
	case opAnd, opOr:
		verdict, _ := n.testChain(p)
		return verdict
	case opContains, opStartsWith, opEndsWith:
		return n.testText(p)
	default:
		verdict := n.testComparison(p)
		if n.negated {
			return verdict.not()
		}
		return verdict
	}
}

func (v Verdict) not() Verdict {
	if v == True || v == False {
		return verdictOf(v == False)
	}
	return v
}

// testChain also returns the term that decided, or nil if it took all of them.
func (n *node) testChain(p Properties) (verdict Verdict, decider *node) {
	shortCircuit := verdictOf(n.op == opOr)
	verdict = shortCircuit.not()
	for _, term := range n.operands {
		v := term.test(p)
		if v == shortCircuit || v == Failed {
			return v, term
		}
		if v == Unknown && decider == nil {
			verdict, decider = v, term
		}
	}
	return verdict, decider
}

// testText is never UNKNOWN: where it cannot search, the NOT form is FALSE too (SQL-5).
func (n *node) testText(p Properties) Verdict {
	search := n.texts[0]
	if search == "" {
		return False
	}
	subject := n.operands[0].evaluate(p)
	switch {
	case subject.kind == kindFailed:
		return Failed
	case subject.kind != kindText:
		return False
	case n.op == opStartsWith:
		return verdictOf(strings.HasPrefix(subject.text, search) != n.negated)
	case n.op == opEndsWith:
		return verdictOf(strings.HasSuffix(subject.text, search) != n.negated)
	}
	return verdictOf(strings.Contains(subject.text, search) != n.negated)
}

// testComparison leaves n.negated to its caller.
func (n *node) testComparison(p Properties) Verdict {
	left := n.operands[0].evaluate(p)
	switch {
	case left.kind == kindFailed:
		return Failed
	case n.op == opIsNull:
		return verdictOf(left.kind == kindNull)
	case n.op == opEqual:
		return equal(left, n.operands[1].evaluate(p))
	case left.kind == kindNull:
		return Unknown
	case n.op == opIn:
		return verdictOf(slices.Contains(n.texts, left.text))
	case n.op == opBetween:
		return n.testBetween(left, p)
	}
	return ordered(left, n.op, n.operands[1].evaluate(p))
}

// testBetween is "subject >= low AND subject <= high", short circuit included.
func (n *node) testBetween(subject value, p Properties) Verdict {
	low := ordered(subject, opGreaterOrEqual, n.operands[1].evaluate(p))
	if low == False || low == Failed {
		return low
	}
	if high := ordered(subject, opLessOrEqual, n.operands[2].evaluate(p)); high != True {
		return high
	}
	return low
}

// equal is lopsided about NULL, as RocketMQ's is (SQL-5).
func equal(left, right value) Verdict {
	switch {
	case right.kind == kindNull:
		return verdictOf(left.kind == kindNull)
	case left.kind == kindNull && right.kind != kindFailed:
		return Unknown
	case left.kind == kindText && right.kind == kindText:
		return verdictOf(left.text == right.text)
	}
	return ordered(left, opEqual, right)
}

func ordered(left value, op operator, right value) Verdict {
	if right.kind == kindNull || right.kind == kindFailed {
		return right.verdict()
	}
	order, ok := compare(left, right)
	switch {
	case !ok:
		return Failed
	case order < 0:
		return verdictOf(op == opLess || op == opLessOrEqual)
	case order > 0:
		return verdictOf(op == opGreater || op == opGreaterOrEqual)
	}
	return verdictOf(op != opLess && op != opGreater)
}
