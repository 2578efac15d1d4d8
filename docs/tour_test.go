package docs_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
)

var (
	// sourceLink is a name that links to the Go file which declares it, as in [`server.send`](../engine/internal/broker/send.go).
	sourceLink = regexp.MustCompile("\\[`([\\w.]+)`\\]\\(([^)]+\\.go)\\)")
	// eventLine is a time, a kind and some fields, as in "2  sent  status=SEND_OK".
	eventLine = regexp.MustCompile(`(?m)^(\d+) +([a-z-]+) +(\w+=.*)$`)
)

// declaredIn lists a file's functions, constants, variables and types, and its methods as Type.method.
func declaredIn(t *testing.T, source string) (names []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "." + name
			}
			names = append(names, name)
			return false
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		}
		return true
	})
	return names
}

func missingNames(t *testing.T, files fs.FS, page string) (problems []string) {
	t.Helper()
	links := sourceLink.FindAllStringSubmatch(read(t, files, page), -1)
	if links == nil {
		t.Fatalf("%s links to no source", page)
	}
	for _, link := range links {
		name, file := link[1], path.Join(path.Dir(page), link[2])
		source, err := fs.ReadFile(files, file)
		if err != nil || !slices.Contains(declaredIn(t, string(source)), name) {
			problems = append(problems, fmt.Sprintf("%s is not in %s", name, file))
		}
	}
	return problems
}

// playTheToursCase gives each event as its fields, written name=value.
func playTheToursCase(t *testing.T) (events [][]string) {
	t.Helper()
	s, err := scenario.Parse([]byte(read(t, project, "engine/cases/08-retry-ladder.yaml")))
	if err != nil {
		t.Fatal(err)
	}
	world, err := engine.New(s)
	if err != nil {
		t.Fatal(err)
	}
	world.Observe(func(e event.Event) {
		encoded, err := json.Marshal(e)
		if err != nil {
			t.Fatal(err)
		}
		var values map[string]json.RawMessage
		if err := json.Unmarshal(encoded, &values); err != nil {
			t.Fatal(err)
		}
		var fields []string
		for name, value := range values {
			fields = append(fields, name+"="+strings.Trim(string(value), `"`))
		}
		events = append(events, fields)
	})
	for !world.RunUntil(s.Until.Milliseconds()) {
	}
	return events
}

func missingEvents(t *testing.T, page string) (problems []string) {
	t.Helper()
	lines := eventLine.FindAllStringSubmatch(page, -1)
	if lines == nil {
		t.Fatal("the page shows no events")
	}
	events := playTheToursCase(t)
	for _, line := range lines {
		wanted := append(strings.Fields(line[3]), "t="+line[1], "kind="+line[2])
		happened := slices.ContainsFunc(events, func(fields []string) bool {
			return !slices.ContainsFunc(wanted, func(field string) bool { return !slices.Contains(fields, field) })
		})
		if !happened {
			problems = append(problems, "no event is "+line[0])
		}
	}
	return problems
}

func TestTheTourNamesWhatTheSourceDeclares(t *testing.T) {
	wantProblems(t, missingNames(t, project, "docs/tour.md"))
}

func TestTheToursEventsHappen(t *testing.T) {
	wantProblems(t, missingEvents(t, read(t, project, "docs/tour.md")))
}

func TestFaultsInATourAreFound(t *testing.T) {
	files := filesOf(map[string]string{
		"a.go":         "package a\nconst level = 3\nfunc (s *server) send() { var local int }",
		"docs/tour.md": "[`level`](../a.go) [`server.send`](../a.go) [`client.send`](../a.go) [`local`](../a.go) [`level`](../b.go)",
	})
	wantProblems(t, missingNames(t, files, "docs/tour.md"), "client.send is not in a.go", "local is not in a.go", "level is not in b.go")
	wantProblems(t, missingEvents(t, "3 stored level=3\n3 stored level=4\n4 stored level=3"), "no event is 3 stored level=4", "no event is 4 stored level=3")
}
