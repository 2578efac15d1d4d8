package filter

// Dialect selects the RocketMQ release whose grammar applies.
type Dialect int

// The dialects differ only in the text operators.
const (
	V5 Dialect = iota
	V4         // no CONTAINS, STARTSWITH or ENDSWITH
)

// MaxDepth is how deep parentheses and unary operators may nest, and how deep
// comparisons may take other comparisons as operands. AND and OR chains are flat.
const MaxDepth = 64

// Properties gives a message's properties by name. Its tag is the property TAGS.
type Properties interface {
	Get(name string) (string, bool)
}

// Verdict is the result of a filter. Only True delivers the message (SQL-5).
type Verdict int

// SQL's three truth values, and the exception that RocketMQ logs and swallows.
const (
	False Verdict = iota
	True
	Unknown
	Failed // a conversion failed (SQL-6)
)

func (v Verdict) String() string {
	return [...]string{"FALSE", "TRUE", "UNKNOWN", "FAILED"}[v]
}

// SQL is a parsed SQL92 filter. It never changes, so it can be shared.
type SQL struct {
	root *node
}

// ParseSQL parses a filter. The error is a *SyntaxError.
func ParseSQL(expression string, dialect Dialect) (*SQL, error) {
	p := parser{lexer: newLexer(expression, dialect)}
	root := p.filter()
	if p.err != nil {
		return nil, p.err
	}
	return &SQL{root}, nil
}

// Eval applies the filter to one message.
func (s *SQL) Eval(p Properties) Verdict { return s.root.test(p) }

type operator uint8

const (
	opLiteral operator = iota
	opProperty
	opNegate
	// The operators from here on give a Verdict.
	opNot
	opAnd
	opOr
	// The operators from here on are comparisons.
	opEqual
	opIsNull
	opLess
	opLessOrEqual
	opGreater
	opGreaterOrEqual
	opBetween
	opIn
	opContains
	opStartsWith
	opEndsWith
)

// node is one piece of a parsed filter.
type node struct {
	op       operator
	negated  bool     // <>, IS NOT NULL, NOT BETWEEN, NOT IN, NOT CONTAINS and so on
	operands []*node  // an AND or OR chain holds all its terms here
	literal  value    // of opLiteral
	texts    []string // the list of IN, or the one text to search for
	source   string   // as written; for opProperty, the name
	start    int      // the byte offset of source in the expression
	nesting  int      // comparisons on the longest path down from here
}

// isCondition reports whether the node has a truth value by its type alone.
func (n *node) isCondition() bool {
	return n.op >= opNot || n.op == opLiteral && (n.literal.kind == kindBool || n.literal.kind == kindNull)
}
