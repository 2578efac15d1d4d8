package regexp

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestMatchersAgreeWithTheirPatterns(t *testing.T) {
	for pattern := range matchers {
		standard := regexp.MustCompile(pattern)
		var try func(s string)
		try = func(s string) {
			if got := MustCompile(pattern).MatchString(s); got != standard.MatchString(s) {
				t.Fatalf("%s on %q gives %v", pattern, s, got)
			}
			if len(s) < 6 {
				for _, next := range "56._:eE+-x" {
					try(s + string(next))
				}
			}
		}
		try("")
		try("-1_0:59:0.9_")
	}
}

func TestEveryPatternOfYAMLHasAMatcher(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "go.yaml.in/yaml/v3").Output()
	if err != nil {
		t.Fatal(err)
	}
	library, found := os.DirFS(strings.TrimSpace(string(dir))), 0
	use := regexp.MustCompile("regexp\\.MustCompile\\(`?([^`]*)")
	names, _ := fs.Glob(library, "*.go")
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, _ := fs.ReadFile(library, name)
		for _, match := range use.FindAllStringSubmatch(string(source), -1) {
			if found++; matchers[match[1]] == nil {
				t.Errorf("%s uses %s", name, match[1])
			}
		}
	}
	if found != len(matchers) {
		t.Errorf("YAML has %d patterns, and there are %d matchers", found, len(matchers))
	}
}
