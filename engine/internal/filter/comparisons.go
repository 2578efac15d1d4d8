package filter

import "math"

// Comparison tests a property against a constant, as in amount >= 100 or TAGS = 'pay'.
type Comparison struct {
	Property string
	Operator string // =, <, <=, > or >=; always = with Text
	Text     string // empty if the constant is Number
	Number   int32
}

var operatorSigns = map[operator]string{opEqual: "=", opLess: "<", opLessOrEqual: "<=", opGreater: ">", opGreaterOrEqual: ">="}

// Comparisons returns the filter as alternatives joined by OR, each a list of comparisons joined by AND.
// It returns nil for a filter of any other form. This form has no NOT and no <>, so UNKNOWN acts as false does,
// and an ordinary if statement can stand for it.
func (s *SQL) Comparisons() (alternatives [][]Comparison) {
	for _, alternative := range s.root.termsOf(opOr) {
		var all []Comparison
		for _, term := range alternative.termsOf(opAnd) {
			comparison, ok := term.asComparison()
			if !ok {
				return nil
			}
			all = append(all, comparison)
		}
		alternatives = append(alternatives, all)
	}
	return alternatives
}

// termsOf returns what an AND or OR chain joins. Any other node is a chain of one.
func (n *node) termsOf(chain operator) (terms []*node) {
	if n.op != chain {
		return []*node{n}
	}
	for _, operand := range n.operands {
		terms = append(terms, operand.termsOf(chain)...)
	}
	return terms
}

func (n *node) asComparison() (c Comparison, ok bool) {
	sign := operatorSigns[n.op]
	if sign == "" || n.negated || n.operands[0].op != opProperty {
		return c, false
	}
	c = Comparison{Property: n.operands[0].source, Operator: sign}
	right := n.operands[1]
	constant := right.literal // NULL unless right is a literal
	if right.op == opNegate {
		constant = right.operands[0].literal.minus()
	}
	switch constant.kind {
	case kindText:
		c.Text = constant.text
		return c, n.op == opEqual && c.Text != ""
	case kindInt32, kindInt64:
		c.Number = int32(constant.integer)
		return c, constant.integer >= math.MinInt32 && constant.integer <= math.MaxInt32
	}
	return c, false
}
