package filter

import (
	"cmp"
	"strings"
)

type kind uint8

const (
	kindNull kind = iota
	kindFailed
	kindBool
	kindText
	// The kinds from here on are numbers.
	kindInt32
	kindInt64
	kindDouble
)

// value is what an operand evaluates to. A struct, since an interface would allocate.
type value struct {
	kind    kind
	integer int64   // also 1 for TRUE and 0 for FALSE
	double  float64 // set for integers too
	text    string
}

func (v value) isNumber() bool { return v.kind >= kindInt32 }

func integerValue(k kind, n int64) value { return value{kind: k, integer: n, double: float64(n)} }

func verdictOf(holds bool) Verdict {
	if holds {
		return True
	}
	return False
}

func (v Verdict) value() value {
	switch v {
	case Unknown:
		return value{kind: kindNull}
	case Failed:
		return value{kind: kindFailed}
	default:
		return value{kind: kindBool, integer: int64(v)}
	}
}

// verdict reads the value as a condition. Text is FALSE even if it says "true" (SQL-7).
func (v value) verdict() Verdict {
	switch v.kind {
	case kindNull:
		return Unknown
	case kindFailed:
		return Failed
	default:
		return verdictOf(v.kind == kindBool && v.integer == 1)
	}
}

// minus is unary minus. Of anything but a number, and so of any property, it is NULL.
func (v value) minus() value {
	switch v.kind {
	case kindInt32, kindInt64:
		return integerValue(v.kind, -v.integer)
	case kindDouble:
		return value{kind: kindDouble, double: -v.double}
	case kindFailed:
		return v
	default:
		return value{kind: kindNull}
	}
}

// convert turns text into the given kind and leaves any other value as it is (SQL-6).
func (v value) convert(to kind) (value, bool) {
	if v.kind != kindText {
		return v, true
	}
	switch to {
	case kindBool:
		return verdictOf(strings.EqualFold(v.text, "true")).value(), true
	case kindInt32:
		n, ok := javaParseInt(v.text, 32)
		return integerValue(to, n), ok
	case kindInt64:
		n, ok := javaParseInt(v.text, 64)
		return integerValue(to, n), ok
	default:
		f, ok := javaParseDouble(v.text)
		return value{kind: kindDouble, double: f}, ok
	}
}

// compare orders two values that are not NULL. Two texts order as doubles.
func compare(left, right value) (order int, ok bool) {
	if left.kind == kindBool && right.kind == kindText {
		return 0, false // RocketMQ converts the wrong side, so TRUE = a throws
	}
	left, leftOK := left.convert(right.kind)
	right, rightOK := right.convert(left.kind)
	switch {
	case !leftOK || !rightOK:
		return 0, false
	case left.isNumber() != right.isNumber():
		return -1, true
	case left.kind == kindDouble || right.kind == kindDouble:
		return javaCompareDoubles(left.double, right.double), true
	}
	return cmp.Compare(left.integer, right.integer), true
}
