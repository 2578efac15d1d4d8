package condition

import (
	"fmt"
	"strings"
	"testing"
)

func written(c Condition) string {
	var alternatives []string
	for _, all := range c {
		var tests []string
		for _, t := range all {
			constant := fmt.Sprint(t.Number)
			if t.Text != "" {
				constant = `"` + t.Text + `"`
			}
			tests = append(tests, t.Property+t.Operator+constant)
		}
		alternatives = append(alternatives, strings.Join(tests, " && "))
	}
	return strings.Join(alternatives, " || ")
}

func TestPlainComparisonsAreRead(t *testing.T) {
	for when, want := range map[string]string{
		"tag = 'pay' and reconsumeTimes<2":     `TAGS="pay" && reconsumeTimes<2`,
		"a >= -5 OR b = 0 AND c <= 1":          `a>=-5 || b=0 && c<=1`,
		"(a > 1 AND (b = 2 AND c = 3)) OR d<4": `a>1 && b=2 && c=3 || d<4`,
		"a = 'it''s OR b = 1'":                 `a="it's OR b = 1"`,
		"a = 1 /* OR b = 2 */":                 `a=1`,
		"MsgId = 'x' OR keys = 'y'":            `UNIQ_KEY="x" || KEYS="y"`,
		"key = 'mine'":                         `key="mine"`,
	} {
		if got := written(ForListener(when, []string{"key"})); got != want {
			t.Errorf("%s gives %s, want %s", when, got, want)
		}
	}
}

func TestAnyOtherRuleIsLeftToTheReader(t *testing.T) {
	for _, when := range []string{
		"a <> 'x'", "NOT (a = 1)", "a > 1.5", "a = ''", "a = b", "a = -b", "1 = 2", "a = TRUE", "a > 3000000000L", "a IS NULL", "a IN ('x')",
		"(a = 1 OR b = 2) AND c = 3", "a = 1 OR lag > 100", "orderState = 'paid'", "reconsumeTimes = '1'", "a =",
	} {
		if got := ForListener(when, nil); got != nil {
			t.Errorf("%s gives %s", when, written(got))
		}
	}
}
