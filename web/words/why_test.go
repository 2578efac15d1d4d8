package words

import (
	"go/ast"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/cases"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

func TestEveryCodeOfADiagnosisHasItsOwnText(t *testing.T) {
	code, seen := regexp.MustCompile(`^(unhandled|twice|guard|order|note)\.[a-zA-Z.-]*[a-z]$`), 0
	paths, _ := fs.Glob(os.DirFS("../../engine"), "internal/why/*.go")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		inspect(t, path, func(node ast.Node) {
			if e, ok := node.(ast.Expr); ok && code.MatchString(literal(e)) {
				if seen++; !english.Has("why.says." + literal(e)) {
					t.Errorf("%s has no text", literal(e))
				}
			}
		})
	}
	if seen == 0 {
		t.Fatal("no code was found")
	}
}

func TestEveryFindingOfTheCasesAndCausesReadsWhole(t *testing.T) {
	var sources []string
	for _, folder := range []fs.FS{cases.Files, os.DirFS("../../engine/internal/why/testdata")} {
		paths, _ := fs.Glob(folder, "*.yaml")
		for _, path := range paths {
			text, _ := fs.ReadFile(folder, path)
			sources = append(sources, strings.Split(string(text), "---\n")...)
		}
	}
	// An argument that is missing leaves its braces, or a gap.
	gap, seen := regexp.MustCompile(`[{}]|  |^ | [.,:，。]|#0`), map[string]bool{}
	for _, source := range sources {
		for _, f := range findingsOnTheWay(t, source) {
			seen[f.Code] = true
			for _, c := range catalogs {
				d := c.Diagnose(f)
				if len(d.Answer) == 0 || strings.HasPrefix(d.Heading, "why.") || gap.MatchString(d.Heading+"|"+d.Answer.String()+"|"+d.Remedy.String()) {
					t.Errorf("%s %s reads %q: %q %q", c.lang, f.Code, d.Heading, d.Answer, d.Remedy)
				}
				if harmless := f.Passing() || f.Code == "guard.held" || f.Code == "unhandled.sending-back"; len(d.Remedy) == 0 && !harmless {
					t.Errorf("%s %s has no remedy", c.lang, f.Code)
				}
			}
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d codes were met", len(seen))
	}
}

func findingsOnTheWay(t *testing.T, source string) (all []view.Finding) {
	t.Helper()
	s, err := scenario.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	world, _ := engine.New(s)
	for _, part := range []int64{100, 10, 3, 1} {
		for reached := false; !reached; {
			reached = world.RunUntil(s.Until.Milliseconds() / part)
		}
		all = append(all, world.Warnings()...)
		for _, subject := range []string{"k", "#1", "#2", "#3", "#4", "#5"} {
			why := world.Why(subject)
			all = append(all, why.Findings...)
			for _, answer := range why.Groups {
				all = append(all, answer.Findings...)
			}
		}
	}
	return all
}

func TestAKeyStaysTextInADiagnosis(t *testing.T) {
	d := english.Diagnose(view.Finding{Code: "twice.resend", About: event.Event{Key: "`{group}`\n*"}})
	if want := (Part{"`{group}`\\n*", Strong}); d.Answer[0] != want {
		t.Errorf("got %v", d.Answer)
	}
}
