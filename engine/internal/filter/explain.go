package filter

// Reason says why a filter gave its verdict.
type Reason struct {
	Verdict Verdict
	// Clause is the source text that decided. It is a whole chain when that took
	// every term: an AND of TRUE terms, or an OR of FALSE ones.
	Clause string
	// Property is the property that Clause read, and Value what it held. Property
	// is empty if Clause read none, or is a chain whose terms read different ones.
	Property, Value string
	Missing         bool // the message lacks Property
}

// Explain gives Eval's verdict with its reason.
func (s *SQL) Explain(p Properties) Reason { return s.root.explain(p) }

func (n *node) explain(p Properties) Reason {
	var reason Reason
	switch n.op {
	case opProperty:
		text, present := p.Get(n.source)
		reason = Reason{Property: n.source, Value: text, Missing: !present}
	case opAnd, opOr:
		if _, decider := n.testChain(p); decider != nil {
			return decider.explain(p)
		}
		reason = n.sharedProperty(p)
	default:
		reason = n.tellingOperand(p)
	}
	reason.Verdict, reason.Clause = n.test(p), n.source
	return reason
}

// sharedProperty finds the property behind every term, if there is just one.
func (n *node) sharedProperty(p Properties) Reason {
	first := n.operands[0].explain(p)
	for _, term := range n.operands[1:] {
		if term.explain(p).Property != first.Property {
			return Reason{}
		}
	}
	return first
}

// tellingOperand picks, of the properties that the operands read, the first of
// those that best account for the node's verdict.
func (n *node) tellingOperand(p Properties) Reason {
	failed := n.test(p) == Failed
	best, bestRank := Reason{}, 0
	for _, operand := range n.operands {
		reason := operand.explain(p)
		if rank := reason.rank(failed); rank > bestRank {
			best, bestRank = reason, rank
		}
	}
	return best
}

func (r Reason) rank(comparisonFailed bool) int {
	switch {
	case r.Property == "":
		return 0
	case !comparisonFailed && r.Missing:
		return 2
	case !comparisonFailed, r.Missing:
		return 1
	case r.Verdict == Failed:
		return 4
	}
	if _, isNumber := javaParseDouble(r.Value); !isNumber {
		return 3
	}
	return 2
}
