package words

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var catalogs = []*Catalog{english, chinese}

func placeholders(text string) []string {
	names := map[string]bool{}
	fill(text, func(name string) any {
		names[name] = true
		return ""
	})
	return slices.Sorted(maps.Keys(names))
}

func TestLanguagesHaveTheSameKeysAndPlaceholders(t *testing.T) {
	for key, text := range english.texts() {
		if !chinese.Has(key) {
			t.Errorf("zh lacks %s", key)
		} else if en, zh := placeholders(text), placeholders(chinese.texts()[key]); !slices.Equal(en, zh) {
			t.Errorf("%s has %v in en but %v in zh", key, en, zh)
		}
	}
	for key := range chinese.texts() {
		// Errors and remarks carry their own English.
		if !english.Has(key) && !strings.HasPrefix(key, "error.code.") && !strings.HasPrefix(key, "remark.") {
			t.Errorf("en lacks %s", key)
		}
	}
}

func TestNoKeyIsInTwoFiles(t *testing.T) {
	for _, c := range catalogs {
		fileOf := map[string]string{}
		paths, _ := fs.Glob(files, c.lang+"/*")
		for _, path := range paths {
			source, _ := files.ReadFile(path)
			var texts map[string]string
			if err := yaml.Unmarshal(source, &texts); err != nil || !strings.HasSuffix(path, ".yaml") {
				t.Fatalf("%s is not a catalog: %v", path, err)
			}
			for key := range texts {
				if other, twice := fileOf[key]; twice {
					t.Errorf("%s is in %s and %s", key, other, path)
				}
				fileOf[key] = path
			}
		}
	}
}

func TestEveryMarkIsClosed(t *testing.T) {
	for _, c := range catalogs {
		for key, text := range c.texts() {
			s := fill(text+"end", func(string) any { return "" })
			if len(s) == 0 || s[len(s)-1].Style != Plain || !strings.HasSuffix(s.String(), "end") {
				t.Errorf("%s %s leaves a *, ` or { open: %s", c.lang, key, text)
			}
		}
	}
}

func TestEveryKeyInTheSourceExists(t *testing.T) {
	call := regexp.MustCompile(`\.(Text|Rich|Term)\(\s*"([^"]+)"\s*[,)]`)
	web, used := os.DirFS(".."), 0
	err := fs.WalkDir(web, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case strings.HasSuffix(path, "_test.go"), !strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, ".templ"):
			return nil
		}
		source, err := fs.ReadFile(web, path)
		for _, match := range call.FindAllStringSubmatch(string(source), -1) {
			used++
			if key := when(match[1] == "Term", "term.") + match[2]; !english.Has(key) {
				t.Errorf("web/%s uses %s, which no catalog has", path, key)
			}
		}
		return err
	})
	if err != nil || used == 0 {
		t.Fatalf("found %d keys: %v", used, err)
	}
}

func TestMarks(t *testing.T) {
	values := map[string]any{"one": 1, "two": int64(2), "user": "*{one}* `x` \\", "rich": Sentence{{"a", Plain}, {"b", Code}}}
	for text, want := range map[string]Sentence{
		"a *b* `c * d`":                          {{"a ", Plain}, {"b", Strong}, {" ", Plain}, {"c * d", Code}},
		"{one} {one|copy|copies}, {two|is|are}.": {{"1 copy, are.", Plain}},
		"\\*\\{one}\\`\\\\":                      {{"*{one}`\\", Plain}},
		"*{user}*!":                              {{"*{one}* `x` \\", Strong}, {"!", Plain}},
		"*{rich}*":                               {{"a", Strong}, {"b", Code}},
		"{missing}":                              {{"{missing}", Plain}},
	} {
		if got := fill(text, func(name string) any { return values[name] }); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func TestUnknownLanguageAndKey(t *testing.T) {
	if got := For("fr").Lang() + For("zh").Lang() + For("zh").Text("no.*such*"); got != "enzhno.*such*" {
		t.Error(got)
	}
}

func TestTimes(t *testing.T) {
	for ms, want := range map[int64]string{
		0: "0 s", 20: "20 ms", 1000: "1 s", 1500: "1.5 s", 3001: "3 s", 9999: "10 s", 59_600: "1 min", -2000: "-2 s",
		17_140_000: "4 h 45 min 40 s", 72 * hour: "3 d",
	} {
		if got := english.Duration(ms); got != want {
			t.Errorf("%d ms reads %q, want %q", ms, got, want)
		}
	}
	if got := chinese.Duration(17_140_000) + " " + Clock(152_999) + " " + Clock(100*hour); got != "4 小时 45 分钟 40 秒 00:02:32 100:00:00" {
		t.Error(got)
	}
}
