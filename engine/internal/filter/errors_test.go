package filter

import (
	"errors"
	"strings"
	"testing"
)

type refusal struct {
	expression string
	column     int
	code, near string
}

func syntaxError(t *testing.T, expression string, dialect Dialect) *SyntaxError {
	t.Helper()
	_, err := ParseSQL(expression, dialect)
	syntax, ok := errors.AsType[*SyntaxError](err)
	if !ok {
		t.Fatalf("%.80q: got %v, want a syntax error", expression, err)
	}
	return syntax
}

func checkRefusals(t *testing.T, dialect Dialect, refusals []refusal) {
	t.Helper()
	for _, want := range refusals {
		got := syntaxError(t, want.expression, dialect)
		if got.Column != want.column || got.Code != want.code || got.Near != want.near {
			t.Errorf("%.80q: got %+v, want %s at %d near %q", want.expression, *got, want.code, want.column, want.near)
		}
	}
}

func TestSQL2_OtherLanguagesOperatorsAreRefused(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{"a != 1", 3, "not-equals", "!="},
		{"a == 1", 3, "double-equals", "=="},
		{"a => 1", 3, "swapped-equals", "=>"},
		{"a = 1 && b = 2", 7, "and-symbol", "&&"},
		{"TagA || TagB", 6, "or-symbol", "||"},
		{"!(a = 1)", 1, "not-symbol", "!"},
		{"a not like 'x%'", 7, "like", "like"},
		{"(a LIKE 'x%')", 4, "like", "LIKE"},
		{"1 + a > 2", 3, "arithmetic", "+"},
		{"(a) - 2 = 0", 5, "arithmetic", "-"},
		{"a % 2 = 0", 3, "division", "%"},
		{"a IS NULL /", 11, "division", "/"},
		{"a CONTAINS 'x' *", 16, "star", "*"},
		{"a IN ['x']", 6, "expected-list", "["},
		{"*", 1, "star", "*"},
	})
}

func TestSQL2_V4HasNoTextOperators(t *testing.T) {
	checkRefusals(t, V4, []refusal{
		{"a CONTAINS 'x'", 3, "needs-v5", "CONTAINS"},
		{"a NOT startswith 'x'", 7, "needs-v5", "startswith"},
		{"a LIKE 'x'", 3, "like-v4", "LIKE"},
	})
}

func TestSQL2_UnfinishedFiltersAreRefused(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{" \n", 1, "empty", ""},
		{"a = 1 AND", 10, "expected-value", ""},
		{"a = 'x", 5, "unclosed-string", "'x"},
		{"a = 1 /*/", 7, "unclosed-comment", "/*"},
		{"(a = 1 OR (b = 2)", 1, "unclosed-parenthesis", "("},
		{"a IN ('x'", 6, "unclosed-parenthesis", "("},
		{"a IN ('x' 'y')", 11, "expected-list", "'y'"},
		{"a IN 'x'", 6, "expected-list", "'x'"},
		{"(a = 1 b = 2)", 8, "expected-operator", "b"},
		{"a BETWEEN 1, 2", 12, "expected-and", ","},
		{"a IS 'x'", 6, "expected-null", "'x'"},
		{"a NOT NULL", 7, "misplaced-not", "NULL"},
		{"a NOT > 1", 7, "misplaced-not", ">"},
	})
}

func TestSQL3_WrongCharactersAreRefusedAtTheirColumn(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{`a = "x"`, 5, "wrong-quotes", `"`},
		{"a = ‘x’", 5, "curly-quotes", "‘"},
		{"a = '杭州’", 8, "curly-quotes", "’"},
		{"a IN ('杭州'，'😀')", 11, "full-width", "，"},
		{"a = '😀' AND （b = 1）", 13, "full-width", "（"},
		{"a\u3000= 1", 2, "odd-space", "\u3000"},
		{"\ufeffa = 1", 1, "odd-space", "\ufeff"},
		{"城市 = 'x'", 1, "bad-name", "城"},
		{"order.id = 1", 6, "bad-name", "."},
		{"2fa = 1", 1, "bad-name", "2fa"},
		{"a = 1;", 6, "bad-character", ";"},
	})
}

func TestSQL4_RefusedWhenParsing(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{"a > '5'", 5, "not-a-number", "'5'"},
		{"TRUE <= a", 1, "not-a-number", "TRUE"},
		{"a BETWEEN 1 AND NULL", 17, "not-a-number", "NULL"},
		{"a = NULL", 5, "equals-null", "NULL"},
		{"NULL <> a", 1, "equals-null", "NULL"},
		{"TRUE = 1", 8, "mixed-literals", "1"},
		{"a IN ('1', 2)", 12, "expected-text", "2"},
		{"'x' IN ('x')", 1, "in-needs-property", "'x'"},
		{"a BETWEEN 5 AND 4.5", 11, "swapped-bounds", "5"},
		{"a > 0.0", 5, "zero-decimal", "0.0"},
		{"a > 1e999", 5, "number-too-large", "1e999"},
		{"a > -9223372036854775808", 6, "number-too-large", "9223372036854775808"},
		{"1 < a < 5", 1, "chained-comparison", "1 < a"},
		{"NOT a > 5", 1, "not-binds-tightly", "NOT a"},
		{"NOT a IN ('x')", 1, "not-binds-tightly", "NOT a"},
		{"a = 1 OR 2", 10, "not-a-condition", "2"},
	})
}

func TestSQL7_TextThatRocketMQIgnoresIsRefused(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{"a LIKE 'x%'", 3, "like", "LIKE"},
		{"a = 1 b = 2", 7, "trailing-text", "b"},
		{"a = 1) OR b = 2", 6, "unopened-parenthesis", ")"},
		{"a > b + 2", 7, "arithmetic", "+"},
		{"order-id = 1", 6, "hyphen", "-"},
		{"length(a) > 1", 1, "function", "length"},
		{"a = 007", 5, "leading-zero", "007"},
		{"a = 0x10", 5, "leading-zero", "0x"},
	})
}

func TestNestingPastMaxDepthIsRefused(t *testing.T) {
	checkRefusals(t, V5, []refusal{
		{strings.Repeat("(", 1_000_000), MaxDepth + 1, "too-deep", "("},
		{strings.Repeat("-", 1_000_000), MaxDepth + 1, "too-deep", "-"},
		{strings.Repeat("NOT ", MaxDepth+1) + "a", 4*MaxDepth + 1, "too-deep", "NOT"},
		{strings.Repeat("a=", MaxDepth+1) + "a", 1, "too-deep", strings.Repeat("a=", maxNear/2)},
	})
}

func TestErrorsSayWhatToWriteInstead(t *testing.T) {
	for expression, want := range map[string]string{
		"a != 1":      `column 3, near "!=": write <> instead of !=`,
		"a ＞ 1":       "type >",
		"a ≥ 1":       "type >=",
		"a LIKE 'x%'": "silently ignore",
		"a =":         "column 4: expected",
	} {
		if got := syntaxError(t, expression, V5).Error(); !strings.Contains(got, want) {
			t.Errorf("%q: %q lacks %q", expression, got, want)
		}
	}
}
