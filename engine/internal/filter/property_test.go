package filter

import (
	"errors"
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func conditions(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		if depth == 0 || rapid.Bool().Draw(t, "leaf") {
			return pick("five", "half", "city", "gone") +
				pick(" = 5", " <> 5.5", " > ten", " BETWEEN 1 AND 9", " IN ('5')", " IS NULL", " NOT CONTAINS '5'")
		}
		inner := conditions(depth - 1)
		return pick("(", "NOT (") + inner.Draw(t, "left") + pick(" AND ", " OR ") + inner.Draw(t, "right") + ")"
	})
}

// De Morgan's law holds for all four verdicts, since both sides short-circuit alike.
func TestSQL5_LogicObeysDeMorgan(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := conditions(3).Draw(t, "a"), conditions(3).Draw(t, "b")
		left := mustParse(t, "NOT ("+a+" AND "+b+")").Eval(message)
		expression := "NOT (" + a + ") OR NOT (" + b + ")"
		right := mustParse(t, expression)
		if got := right.Eval(message); got != left {
			t.Fatalf("%q is %v, but its dual is %v", expression, got, left)
		}
		checkReason(t, expression, right)
	})
}

// checkReason holds that the deciding clause, taken alone, gives the filter's verdict.
func checkReason(t rapid.TB, expression string, sql *SQL) {
	t.Helper()
	reason := sql.Explain(message)
	if reason.Verdict != sql.Eval(message) || !strings.Contains(expression, reason.Clause) ||
		mustParse(t, reason.Clause).Eval(message) != reason.Verdict {
		t.Fatalf("%q is %v, but explained as %+v", expression, sql.Eval(message), reason)
	}
}

func FuzzParseSQL(f *testing.F) {
	for _, seed := range []string{everyOperator, "-(five > 1) NOT BETWEEN .5e1 AND +9L -- x", "a = ‘x’ /* \xff", "quote <> 'it''s'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		sql, err := ParseSQL(expression, V5)
		if err == nil {
			checkReason(t, expression, sql)
			return
		}
		syntax, ok := errors.AsType[*SyntaxError](err)
		if !ok || syntax.Column < 1 || syntax.Column > utf8.RuneCountInString(expression)+1 ||
			!strings.HasPrefix(string([]rune(expression)[syntax.Column-1:]), syntax.Near) {
			t.Fatalf("%q: the error points elsewhere: %v", expression, err)
		}
	})
}
