package static

import (
	"encoding/json"
	"path"

	"strings"
	"testing"
)

func served(t *testing.T) map[string][]byte {
	t.Helper()
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAnImportIsReplacedByItsFileInPlace(t *testing.T) {
	got := withImports(map[string][]byte{
		"css/all.css": []byte("/* All. */\n@import \"z.css\";\np { margin: 0 }\n@import \"a.css\";\n"),
		"css/a.css":   []byte("a { color: red }\n"),
		"css/z.css":   []byte("b { color: blue }\n"),
		"a.css":       []byte("the wrong folder\n"),
	}, "css/all.css")
	const want = "/* All. */\nb { color: blue }\np { margin: 0 }\na { color: red }\n"
	if string(got) != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

// An embed adopts its sheets, and an adopted sheet can import nothing.
func TestNoServedSheetHasAnImport(t *testing.T) {
	for name, content := range served(t) {
		if path.Ext(name) == ".css" && strings.Contains(string(content), "@import") {
			t.Errorf("%s has an @import", name)
		}
	}
}

// A misspelt or forgotten import gives no error anywhere: its styles are simply missing.
func TestEverySheetIsInTheScreensSheetOrLoadedApart(t *testing.T) {
	loadedApart := map[string]bool{
		"css/article.css": true, "css/embed.css": true, "css/figure.css": true, "css/live.css": true, "css/site.css": true,
	}
	files := served(t)
	for name, content := range files {
		if path.Ext(name) != ".css" || name == screenSheet {
			continue
		}
		want := 1
		if loadedApart[name] {
			want = 0
		}
		if got := strings.Count(string(files[screenSheet]), string(content)); got != want {
			t.Errorf("%s is in %s %d times, want %d", name, screenSheet, got, want)
		}
	}
}

func TestTheSchemaIsServedAndGoSourceIsNot(t *testing.T) {
	files := served(t)
	var schema struct{ Title string }
	if err := json.Unmarshal(files["scenario.schema.json"], &schema); err != nil || schema.Title != "mqlab scenario" {
		t.Errorf("the schema's title is %q: %v", schema.Title, err)
	}
	for name := range files {
		if path.Ext(name) == ".go" {
			t.Errorf("%s is served", name)
		}
	}
}
