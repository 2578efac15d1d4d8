package regexp

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestMatchersAgreeWithTheirPatterns(t *testing.T) {
	for pattern := range matchers {
		standard, standin := regexp.MustCompile(pattern), MustCompile(pattern)
		var try func(s, alphabet string, longest int)
		try = func(s, alphabet string, longest int) {
			if got := standin.MatchString(s); got != standard.MatchString(s) {
				t.Fatalf("%s on %q gives %v", pattern, s, got)
			}
			if len(s) < longest {
				for _, next := range alphabet {
					try(s+string(next), alphabet, longest)
				}
			}
		}
		try("", "56._:eE+-x", 6)
		try("", "aZ0$_.-*/ ,;\n订", 4)
		try("-1_0:59:0.9_", "", 0)
		for c := range rune(128) {
			try(string(c), "a", 2)
			try("a"+string(c), "", 0)
		}
	}
}

func TestAPatternWithoutAMatcherFailsTheBuild(t *testing.T) {
	for argument, served := range map[string]bool{
		"`^[-a-zA-Z]+$`":        true,
		"`^[-a-zA-Z]+`":         false,
		"`^[-a-zA-Z]+$` + rest": false,
		"pattern":               false,
	} {
		dir := t.TempDir()
		source := "package library\n\nvar name = regexp.MustCompile(" + argument + ")\n"
		if err := os.WriteFile(filepath.Join(dir, "library.go"), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		output, err := exec.Command("sh", "../../check-patterns", dir).CombinedOutput()
		if (err == nil) != served || strings.Contains(string(output), "cannot match "+argument) == served {
			t.Errorf("%s gives %v: %s", argument, err, output)
		}
	}
}
