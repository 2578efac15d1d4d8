package filter

import (
	"slices"
	"strings"
)

func (p *parser) failAt(m mistake, n *node) { p.fail(m, n.start, n.start+len(n.source)) }

// checkOperatorExists recognises, where an operator could stand, one that the dialect lacks.
func (p *parser) checkOperatorExists() {
	if p.token.kind != tokenName {
		return
	}
	switch word := strings.ToUpper(p.source[p.token.start:p.token.end]); {
	case word == "LIKE" && p.dialect == V4:
		p.unexpected(likeInV4)
	case word == "LIKE":
		p.unexpected(like)
	case slices.Contains(textKeywords, word):
		p.unexpected(needsV5)
	}
}

// checkAfterOperand names what follows an operand if no rule of the grammar will take it.
func (p *parser) checkAfterOperand(n *node) {
	touching := p.token.start == p.previousEnd
	switch kind := p.token.kind; {
	case p.atEnd():
	case touching && kind == "-" && n.op == opProperty:
		p.unexpected(hyphen)
	case touching && kind == tokenName && n.literal.isNumber():
		p.fail(badName, n.start, p.token.end)
	case touching && kind == "(" && n.op == opProperty:
		p.failAt(function, n)
	case kind == "+" || kind == "-":
		p.unexpected(arithmetic)
	}
}

// checkCondition lets a bare property pass, as RocketMQ does (SQL-7).
func (p *parser) checkCondition(n *node) {
	if !n.isCondition() && n.op != opProperty {
		p.failAt(notCondition, n)
	}
}

// checkComparison refuses what RocketMQ refuses while parsing (SQL-4).
func (p *parser) checkComparison(n *node) {
	switch left := n.operands[0]; {
	case n.nesting > MaxDepth:
		p.failAt(tooDeep, n)
	case n.op == opEqual:
		p.checkEquality(left, n.operands[1])
	case n.op == opIn && left.op == opNot:
		p.failAt(tightNot, left)
	case n.op == opIn && left.op != opProperty:
		p.failAt(inNeedsName, left)
	case opLess <= n.op && n.op <= opBetween:
		p.checkOrdering(n)
	}
}

func (p *parser) checkEquality(left, right *node) {
	for _, side := range []*node{left, right} {
		if side.op == opLiteral && side.literal.kind == kindNull {
			p.failAt(equalsNull, side)
		}
	}
	if left.literal.kind == kindBool && right.op == opLiteral && right.literal.kind != kindBool {
		p.failAt(mixedLiterals, right)
	}
}

func (p *parser) checkOrdering(n *node) {
	for _, operand := range n.operands {
		switch {
		case operand.op == opLiteral && !operand.literal.isNumber():
			p.failAt(notOrderable, operand)
		case operand.op == opNot:
			p.failAt(tightNot, operand)
		case operand.isCondition():
			p.failAt(chainedOrder, operand)
		}
	}
	// RocketMQ checks neither NOT BETWEEN nor a negative bound, which is no literal.
	if n.op != opBetween || n.negated {
		return
	}
	low, high := n.operands[1], n.operands[2]
	if low.literal.isNumber() && high.literal.isNumber() && ordered(low.literal, opGreater, high.literal) == True {
		p.failAt(swappedBounds, low)
	}
}
