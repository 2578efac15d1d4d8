package filter

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type properties map[string]string

func (p properties) Get(name string) (string, bool) {
	text, present := p[name]
	return text, present
}

var message = properties{
	"five": "5", "ten": "10", "half": "5.5", "fiveDotZero": "5.0", "big": "3000000000",
	"TAGS": "pay", "city": "杭州市", "yes": "True", "quote": "it's", "empty": "", "$_1": "x",
}

func mustParse(t rapid.TB, expression string) *SQL {
	t.Helper()
	sql, err := ParseSQL(expression, V5)
	if err != nil {
		t.Fatalf("%.80q: %v", expression, err)
	}
	return sql
}

type verdicts map[Verdict][]string

func (v verdicts) check(t *testing.T) {
	t.Helper()
	for want, expressions := range v {
		for _, expression := range expressions {
			if got := mustParse(t, expression).Eval(message); got != want {
				t.Errorf("%.80q is %v, want %v", expression, got, want)
			}
		}
	}
}

func TestSQL2_OperatorsAndPrecedence(t *testing.T) {
	verdicts{
		True: {
			"TRUE OR TRUE AND FALSE", "five > 1 = ten > 1", "five > -1", "five = +5", "five = - -5",
			"five >= 5 AND five <= 5", "five <> 6", "five IS NOT NULL", "empty IS NOT NULL",
			"TAGS IN ('refund', 'pay')", "TAGS NOT IN ('refund')", "five NOT BETWEEN 6 AND 9",
			"city CONTAINS '州'", "city STARTSWITH '杭'", "city ENDSWITH '市'",
			"city NOT CONTAINS 'x'", "city NOT STARTSWITH '州'", "city NOT ENDSWITH '州'",
		},
		False: {
			"(TRUE OR TRUE) AND FALSE", "five > 5", "five < 5", "five BETWEEN 1 AND 9 AND FALSE",
			"TAGS IN ('PAY')", "TAGS NOT IN ('pay')", "city NOT CONTAINS '州'",
			"city STARTSWITH '州'", "city ENDSWITH '州'", "5 CONTAINS '5'",
		},
	}.check(t)
}

func TestSQL2_TextOperatorsAreNamesInV4(t *testing.T) {
	sql, err := ParseSQL("contains = 'x'", V4)
	if err != nil || sql.Eval(properties{"contains": "x"}) != True {
		t.Errorf("a property named contains does not match: %v", err)
	}
}

func TestSQL3_WordsLiteralsAndComments(t *testing.T) {
	verdicts{
		True: {
			"five between 1 aNd 9", "$_1 = 'x'", "quote = 'it''s'", "empty = ''", "five = 5L",
			"five = 5.", "five = .5e1", "five = 50E-1", "five = 05.0", "five=5and ten=10",
			"five /* 五 ' */ = /**/ 5", "-- it's\r\nfive = -- 6\n5", "five = 5 -- it's 五",
			"five = --5", "'--' = '--'",
		},
		Unknown: {"tags = 'pay'", "NULL"},
	}.check(t)
}

func TestSQL4_BetweenIncludesBothEnds(t *testing.T) {
	verdicts{
		True:  {"five BETWEEN 5 AND 10", "ten BETWEEN 5 AND 10", "five BETWEEN 5 AND 5.0", "five NOT BETWEEN 9 AND 1"},
		False: {"five NOT BETWEEN 5 AND 10", "ten BETWEEN 5 AND 9", "five BETWEEN 9 AND -1"},
	}.check(t)
}

func TestSQL5_MissingPropertyIsUnknown(t *testing.T) {
	verdicts{
		Unknown: {
			"gone = 1", "gone <> 1", "gone > 1", "1 > gone", "gone IN ('x')", "gone NOT IN ('x')",
			"gone BETWEEN 1 AND 2", "five BETWEEN gone AND 9", "NOT (gone = 1)", "gone = five",
			"gone = 1 AND TRUE", "gone = 1 OR FALSE", "gone", "-five < 0",
		},
		True: {"gone IS NULL", "gone = 1 OR TRUE", "gone = lost", "1 <> gone", "(gone > 1) IS NULL"},
		False: {
			"gone = 1 AND FALSE", "five = gone", "1 = gone", "five BETWEEN gone AND 4", "gone IS NOT NULL",
			"gone CONTAINS 'x'", "gone NOT CONTAINS 'x'", "gone NOT STARTSWITH 'x'", "gone NOT ENDSWITH 'x'",
			"city CONTAINS ''", "city NOT CONTAINS ''",
		},
	}.check(t)
}

func TestSQL6_PropertiesConvertToTheLiteralsType(t *testing.T) {
	verdicts{
		True: {
			"half > 5.0", "5.0 < half", "big > 2147483648", "ten > five", "five >= fiveDotZero",
			"yes = TRUE", "city = FALSE", "TRUE OR half > 5",
		},
		False: {"five = fiveDotZero", "FALSE AND half > 5", "half BETWEEN 6.0 AND 9", "(five > 1) = 1"},
		Failed: {
			"half > 5", "5 < half", "half <> 5", "big > 5", "big > 5L", "empty = 0", "city > five",
			"half > 5 OR TRUE", "gone = 1 AND half > 5", "NOT (half > 5)", "half BETWEEN 1.0 AND 9",
			"(half > 5) IS NULL", "gone = (half > 5)", "TRUE = yes",
		},
	}.check(t)
}

func TestSQL6_NumbersAreReadAsJavaReadsThem(t *testing.T) {
	verdicts{
		True: {
			"'+05' = 5", "'１２' = 12", "'-2147483648' <> 0", "' 5 ' = 5.0", "'5f' = 5.0", "'5.D' = 5.0",
			"'0x1p3' = 8.0",
		},
		Failed: {
			"' 5' = 5", "'5L' = 5", "'1_0' = 10", "'2147483648' = 1", "'１２' = 12.0", "'0x10' = 16.0",
			"'inf' = 1.0", "'nan' = 1.0", "'+-5' = 5.0", "'.' = 1.0", "'0x1_0p1' = 1.0",
		},
	}.check(t)
	for _, ascending := range [][2]string{{"-0", "0"}, {"Infinity", "NaN"}, {"1e308", "1e999"}, {"-Infinity", "-1e308"}} {
		p := properties{"a": ascending[0], "b": ascending[1]}
		if got := mustParse(t, "a < b AND b > a AND b >= b").Eval(p); got != True {
			t.Errorf("%v in order: %v", ascending, got)
		}
	}
}

func TestSQL7_NotBindsTightlyAndBarePropertyIsFalse(t *testing.T) {
	verdicts{
		True:   {"NOT (five = 1)", "NOT yes"},
		False:  {"yes", "NOT five = 1"},
		Failed: {"NOT TAGS = 'refund'"},
	}.check(t)
}

func TestLongChainsAndDeepestNestingEvaluate(t *testing.T) {
	verdicts{True: {
		strings.Repeat("five = 4 OR ", 50_000) + "five = 5",
		strings.Repeat("(five = 5) AND ", 50_000) + "TRUE",
		strings.Repeat("(", MaxDepth) + "five = 5" + strings.Repeat(")", MaxDepth),
		strings.Repeat("NOT ", MaxDepth) + "TRUE",
		"five = 5" + strings.Repeat(" = TRUE", MaxDepth-1),
	}}.check(t)
}

const everyOperator = "TAGS IN ('a', 'pay') AND five BETWEEN 1 AND 9 AND half > 5.0 AND yes = TRUE AND NOT (gone IS NOT NULL OR city CONTAINS 'x')"

func TestEvalDoesNotAllocate(t *testing.T) {
	sql := mustParse(t, everyOperator)
	var verdict Verdict
	if n := testing.AllocsPerRun(10, func() { verdict = sql.Eval(message) }); n != 0 || verdict != True {
		t.Errorf("%v after %v allocations", verdict, n)
	}
}

func BenchmarkEval(b *testing.B) {
	sql := mustParse(b, everyOperator)
	for b.Loop() {
		sql.Eval(message)
	}
}

func TestExplainNamesTheDecidingClause(t *testing.T) {
	for expression, want := range map[string]Reason{
		"five = 5 AND (ten  > 10) AND gone = 1": {False, "ten  > 10"},
		"gone = 1 OR TAGS = 'pay'":              {True, "TAGS = 'pay'"},
		"five = 5 AND gone > 1 AND lost > 1":    {Unknown, "gone > 1"},
		"gone = 1 OR half > 5":                  {Failed, "half > 5"},
		"five = 1 OR (five = 2)":                {False, "five = 1 OR (five = 2)"},
		"five = 1 OR ten = 2":                   {False, "five = 1 OR ten = 2"},
		"NOT (five = 1 OR ten = 10) -- note":    {False, "NOT (five = 1 OR ten = 10)"},
		"five > gone":                           {Unknown, "five > gone"},
		"five > city":                           {Failed, "five > city"},
		"city = (half > 5)":                     {Failed, "city = (half > 5)"},
		"1 = 2":                                 {False, "1 = 2"},
	} {
		if got := mustParse(t, expression).Explain(message); got != want {
			t.Errorf("%q: got %+v, want %+v", expression, got, want)
		}
	}
}

func TestVerdictNames(t *testing.T) {
	for verdict, want := range map[Verdict]string{False: "FALSE", True: "TRUE", Unknown: "UNKNOWN", Failed: "FAILED"} {
		if verdict.String() != want {
			t.Errorf("got %v, want %s", verdict, want)
		}
	}
}
