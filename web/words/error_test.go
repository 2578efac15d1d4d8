package words

import (
	"errors"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"testing"

	"github.com/mqlab/mqlab/engine/scenario"
)

func TestEveryScenarioErrorHasChinese(t *testing.T) { checkMessages(t, "scenario/messages.go") }

func TestEveryRefusalHasChinese(t *testing.T) { checkMessages(t, "refusal.go") }

// checkMessages wants a Chinese text, with the same arguments, for each entry of a file's table from code to English.
func checkMessages(t *testing.T, path string) {
	t.Helper()
	codes := 0
	inspect(t, path, func(node ast.Node) {
		entry, ok := node.(*ast.KeyValueExpr)
		if !ok || literal(entry.Key) == "" {
			return
		}
		codes++
		code := literal(entry.Key)
		var want []string
		for _, match := range regexp.MustCompile(`\{(\d)\}`).FindAllStringSubmatch(literal(entry.Value), -1) {
			want = append(want, match[1])
		}
		slices.Sort(want)
		if text, ok := chinese.texts()["error.code."+code]; !ok || !slices.Equal(placeholders(text), slices.Compact(want)) {
			t.Errorf("error.code.%s in zh/ must use %v: %q", code, want, text)
		}
	})
	if codes == 0 {
		t.Fatal("found no codes")
	}
}

func TestEveryFilterErrorHasChinese(t *testing.T) {
	codes := 0
	inspect(t, "internal/filter/errors.go", func(node ast.Node) {
		if value, ok := node.(*ast.CompositeLit); ok && fmt.Sprint(value.Type) == "mistake" {
			codes++
			if key := "error.code.sql." + literal(value.Elts[0]); !chinese.Has(key) {
				t.Errorf("zh/sql.yaml lacks %s", key)
			}
		}
	})
	if codes == 0 {
		t.Fatal("found no codes")
	}
}

func TestError(t *testing.T) {
	_, err := scenario.Parse([]byte(`topics:
  - {name: orders, queues: "*{0}*"}
groups:
  - {name: g, subscribe: {orders: {sql: "a != 1"}}}
`))
	if got := english.Error(err); got != err.Error() {
		t.Errorf("en: %s", got)
	}
	const want = "第 2 行：queues 必须是整数，不能是“*{0}*”\n第 4 行：sql 的第 3 列，“!=”附近：不等于要写 <>，不能写 !="
	if got := chinese.Error(fmt.Errorf("wrapped: %w", err)); got != want {
		t.Errorf("zh: %s", got)
	}
}

func TestErrorWithoutChineseKeepsItsMessage(t *testing.T) {
	for _, err := range []error{
		errors.New("as it is"),
		&scenario.Error{Code: "new-code", Message: "as it is"},
		&scenario.Error{Code: "needs", Message: "as it is"},
	} {
		if got := chinese.Error(err); got != "as it is" {
			t.Errorf("%#v gives %q", err, got)
		}
	}
}
