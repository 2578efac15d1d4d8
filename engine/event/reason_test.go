package event_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestNoSourceSpellsAReasonOut(t *testing.T) {
	bare, read := regexp.MustCompile(`.*(\.Reason *[!=]?=|\bReason:) *"[a-z].*`), 0
	for _, folder := range []string{"..", "../../web", "../../server", "../../lessons"} {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "node_modules" {
				return fs.SkipDir
			}
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, line := range bare.FindAll(source, -1) {
				t.Errorf("%s: use a constant of package event in: %s", path, line)
			}
			read++
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if read < 100 {
		t.Errorf("only %d files were read", read)
	}
}
