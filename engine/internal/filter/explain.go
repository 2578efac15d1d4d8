package filter

// Reason says why a filter gave its verdict.
type Reason struct {
	Verdict Verdict
	// Clause is the source text that decided. It is a whole chain when that took
	// every term: an AND of TRUE terms, or an OR of FALSE ones.
	Clause string
}

// Explain gives Eval's verdict with its reason.
func (s *SQL) Explain(p Properties) Reason { return s.root.explain(p) }

func (n *node) explain(p Properties) Reason {
	if n.op == opAnd || n.op == opOr {
		if _, decider := n.testChain(p); decider != nil {
			return decider.explain(p)
		}
	}
	return Reason{n.test(p), n.source}
}
