package filter

import "strings"

// parser descends through the levels of SQL-2, loosest first. Every method
// returns a node even after a mistake; ParseSQL then discards the tree.
type parser struct {
	lexer
	depth int
}

var comparisonOperators = map[string]operator{
	"<": opLess, "<=": opLessOrEqual, ">": opGreater, ">=": opGreaterOrEqual,
	"BETWEEN": opBetween, "IN": opIn,
	"CONTAINS": opContains, "STARTSWITH": opStartsWith, "ENDSWITH": opEndsWith,
}

func (p *parser) filter() *node {
	if p.token.kind == tokenEnd {
		p.fail(emptyFilter, 0, 0)
	}
	root := p.or()
	p.checkCondition(root)
	if p.token.kind == ")" {
		p.unexpected(unopenedParen)
	} else if !p.atEnd() {
		p.unexpected(trailingText)
	}
	return root
}

// atEnd is also true at a comment on the last line, which RocketMQ drops as trailing text.
func (p *parser) atEnd() bool {
	return p.token.kind == tokenEnd || strings.HasPrefix(p.source[p.token.start:], "--")
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string, otherwise mistake) {
	if !p.accept(kind) {
		p.unexpected(otherwise)
	}
}

// finish completes a node whose source runs from start to the last token taken.
func (p *parser) finish(start int, n *node) *node {
	n.start, n.source = start, p.source[start:max(start, p.previousEnd)]
	for _, operand := range n.operands {
		n.nesting = max(n.nesting, operand.nesting)
	}
	if n.op >= opEqual {
		n.nesting++
		p.checkComparison(n)
	}
	return n
}

func (p *parser) or() *node  { return p.chain("OR", opOr, p.and) }
func (p *parser) and() *node { return p.chain("AND", opAnd, p.equality) }

func (p *parser) chain(keyword string, op operator, term func() *node) *node {
	start := p.token.start
	first := term()
	if p.token.kind != keyword {
		return first
	}
	p.checkCondition(first)
	terms := []*node{first}
	for p.accept(keyword) {
		next := term()
		p.checkCondition(next)
		terms = append(terms, next)
	}
	return p.finish(start, &node{op: op, operands: terms})
}

func (p *parser) equality() *node {
	start := p.token.start
	left := p.comparison()
	for {
		switch kind := p.token.kind; {
		case p.accept("="), p.accept("<>"):
			left = p.finish(start, &node{op: opEqual, negated: kind == "<>", operands: []*node{left, p.comparison()}})
		case p.accept("IS"):
			negated := p.accept("NOT")
			p.expect("NULL", expectedNull)
			left = p.finish(start, &node{op: opIsNull, negated: negated, operands: []*node{left}})
		default:
			return left
		}
	}
}

func (p *parser) comparison() *node {
	start := p.token.start
	left := p.unary()
	for {
		negated := p.accept("NOT")
		p.checkOperatorExists()
		op, found := comparisonOperators[p.token.kind]
		if negated && op < opBetween {
			p.unexpected(misplacedNot)
		}
		if !found {
			return left
		}
		p.advance()
		n := &node{op: op, negated: negated, operands: []*node{left}}
		p.rightSide(n)
		left = p.finish(start, n)
	}
}

func (p *parser) rightSide(n *node) {
	switch n.op {
	case opIn:
		open := p.token
		p.expect("(", expectedList)
		for more := true; more; more = p.accept(",") {
			n.texts = append(n.texts, p.text())
		}
		p.closeParenthesis(open, expectedList)
	case opContains, opStartsWith, opEndsWith:
		n.texts = []string{p.text()}
	case opBetween:
		low := p.unary()
		p.expect("AND", expectedAnd)
		n.operands = append(n.operands, low, p.unary())
	default:
		n.operands = append(n.operands, p.unary())
	}
}

func (p *parser) text() string {
	literal := p.token.literal
	if literal.kind != kindText {
		p.unexpected(expectedText)
	}
	p.advance()
	return literal.text
}

func (p *parser) closeParenthesis(open token, otherwise mistake) {
	if p.atEnd() {
		p.fail(unclosedParen, open.start, open.end)
	}
	p.expect(")", otherwise)
}

func (p *parser) unary() *node {
	first := p.token
	switch first.kind {
	case "+":
		return p.nested(p.unary)
	case "-":
		return p.finish(first.start, &node{op: opNegate, operands: []*node{p.nested(p.unary)}})
	case "NOT":
		operand := p.nested(p.unary)
		p.checkCondition(operand)
		return p.finish(first.start, &node{op: opNot, operands: []*node{operand}})
	case "(":
		inner := p.nested(p.or)
		p.closeParenthesis(first, expectedJoin)
		p.checkAfterOperand(inner)
		return inner
	}
	return p.leaf()
}

// nested takes an opening token and parses what follows one level deeper.
func (p *parser) nested(parse func() *node) *node {
	if p.depth == MaxDepth {
		p.unexpected(tooDeep)
	}
	p.advance()
	p.depth++
	n := parse()
	p.depth--
	return n
}

func (p *parser) leaf() *node {
	start := p.token.start
	n := &node{op: opLiteral, literal: p.token.literal}
	switch p.token.kind {
	case tokenLiteral, "NULL":
	case tokenName:
		n.op = opProperty
	case "TRUE", "FALSE":
		n.literal = verdictOf(p.token.kind == "TRUE").value()
	default:
		p.unexpected(expectedValue)
	}
	p.advance()
	p.checkAfterOperand(p.finish(start, n))
	return n
}

// unexpected fails at the current token.
func (p *parser) unexpected(m mistake) { p.fail(m, p.token.start, p.token.end) }
