package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// These tests read the engine's source, so that a new kind, reason, wait, op or setting fails them until it has words.

func inspect(t *testing.T, path string, visit func(ast.Node)) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "../../engine/"+path, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		visit(node)
	}
}

func literal(e ast.Expr) string {
	if lit, ok := e.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		return lit.Value[1 : len(lit.Value)-1]
	}
	return ""
}

// constants maps the values of a type's constants to their comments.
func constants(t *testing.T, path, typeName string) map[string]string {
	t.Helper()
	found := map[string]string{}
	inspect(t, path, func(node ast.Node) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			if name, ok := spec.Type.(*ast.Ident); ok && name.Name == typeName {
				found[literal(spec.Values[0])] = strings.Join(strings.Fields(spec.Doc.Text()), " ")
			}
		}
	})
	if len(found) == 0 {
		t.Fatalf("%s has no %s", path, typeName)
	}
	return found
}

// listed reads "Reason: a, b (why) or c." from a kind's comment. Prose such as "its op" lists nothing.
func listed(comment, field string) []string {
	comment = regexp.MustCompile(` \([^)]*\)`).ReplaceAllString(comment, "")
	list := regexp.MustCompile(field + `: ([^.]*)`).FindStringSubmatch(comment)
	if list == nil || strings.HasPrefix(list[1], "its ") || strings.HasPrefix(list[1], "the ") {
		return []string{""}
	}
	var words []string
	for _, item := range regexp.MustCompile(`[,;] or |[,;] | or `).Split(list[1], -1) {
		words = append(words, strings.Fields(item)[0])
	}
	return words
}

// everyEvent has each kind with each of its reasons and results.
func everyEvent(t *testing.T) []event.Event {
	t.Helper()
	var events []event.Event
	for kind, comment := range constants(t, "event/kind.go", "Kind") {
		for _, reason := range listed(comment, "Reason") {
			for _, result := range listed(comment, "Result") {
				events = append(events, completed(event.Event{Kind: event.Kind(kind), Reason: reason, Result: result, Count: 1, Detail: "x"})...)
			}
		}
	}
	return events
}

// completed adds what a kind's comment says in prose.
func completed(e event.Event) []event.Event {
	var events []event.Event
	with := func(field *string, values ...string) {
		for _, *field = range values {
			events = append(events, e)
		}
	}
	switch {
	case e.Kind == event.Sent:
		with(&e.Status, "SEND_OK", "FLUSH_DISK_TIMEOUT", "FLUSH_SLAVE_TIMEOUT", "SLAVE_NOT_AVAILABLE", "ONEWAY", "ERROR")
	case e.Kind == event.Filtered && e.Reason == "sql":
		with(&e.Result, "FALSE", "UNKNOWN", "FAILED")
	case e.Kind == event.Verdict && e.Reason == "not-store-ok":
		with(&e.Result, "rollback")
	case e.Kind == event.Verdict:
		with(&e.Result, "commit", "rollback", "unknown")
	default:
		return []event.Event{e}
	}
	return events
}

func TestEveryKindAndReasonHasItsOwnSentenceAndAWeight(t *testing.T) {
	seen := map[string][]string{}
	for _, e := range everyEvent(t) {
		path := variant(e)
		text := english.nearest("event", path)
		if text == english.texts()["event"] || Weight(e) == 0 {
			t.Errorf("%v has no sentence or no weight", path)
		}
		if other, ok := seen[text]; ok && !slices.Equal(other, path) {
			t.Errorf("%v and %v share a sentence", path, other)
		}
		seen[text] = path
	}
}

func TestEveryEventOfAMessageHasAStep(t *testing.T) {
	for _, e := range everyEvent(t) {
		names := placeholders(english.nearest("event", variant(e)))
		if slices.Contains(names, "message") || slices.Contains(names, "tagged") {
			if english.nearest("step", variant(e)) == english.texts()["step"] {
				t.Errorf("%v has no step", variant(e))
			}
		}
	}
}

func TestEventTextsUseKnownFieldsAndKinds(t *testing.T) {
	kinds, fields := constants(t, "event/kind.go", "Kind"), english.fieldsOf(event.Event{})
	for key, text := range english.texts() {
		path := strings.Split(key, ".")
		if len(path) == 1 || path[0] != "event" && path[0] != "step" {
			continue
		}
		if _, ok := kinds[path[1]]; !ok {
			t.Errorf("%s names no kind", key)
		}
		for _, name := range placeholders(text) {
			if fields(name) == nil {
				t.Errorf("%s uses the unknown {%s}", key, name)
			}
		}
	}
}

func TestEveryOpHasASentence(t *testing.T) {
	ops := []string{"start", "stop", "drain", "restart", "kill", "power-loss", "disk-loss"}
	for _, path := range []string{"scenario/command.go", "scenario/send.go"} {
		inspect(t, path, func(node ast.Node) {
			if fn, ok := node.(*ast.FuncDecl); ok && fn.Name.Name == "Op" {
				ops = append(ops, literal(fn.Body.List[0].(*ast.ReturnStmt).Results[0]))
			}
		})
	}
	for _, op := range ops {
		if op != "" && !english.Has("event.command."+op+when(op == "drop", ".request")) {
			t.Errorf("op %s has no sentence", op)
		}
	}
}

func TestEveryWaitHasALabel(t *testing.T) {
	for kind := range constants(t, "view/view.go", "WaitKind") {
		if label := english.Wait(view.Wait{Kind: view.WaitKind(kind)}); label == "wait."+kind || strings.Contains(label, "{") {
			t.Errorf("wait %s reads %q", kind, label)
		}
	}
}

func TestEverySettingHasHelp(t *testing.T) {
	for _, path := range []string{"scenario/settings.go", "scenario/app.go", "scenario/handler.go"} {
		inspect(t, path, func(node ast.Node) {
			if field, ok := node.(*ast.Field); ok && field.Tag != nil {
				name, _, _ := strings.Cut(reflect.StructTag(literal(field.Tag)).Get("yaml"), ",")
				if name != "" && name != "-" && english.Help(name) == "" {
					t.Errorf("setting %s has no help", name)
				}
			}
		})
	}
}

func TestEveryTermHasANameAndAMeaning(t *testing.T) {
	if !slices.Contains(english.Terms(), "committed-offset") {
		t.Fatal(english.Terms())
	}
	for _, c := range catalogs {
		for _, id := range english.Terms() {
			if name, meaning := c.Term(id); name == "" || meaning == "" {
				t.Errorf("%s %s is %q, %q", c.lang, id, name, meaning)
			}
		}
	}
}
