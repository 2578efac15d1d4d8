package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLessonsNewThenCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	want := func(code int, text string, args ...string) {
		t.Helper()
		var out strings.Builder
		if got := run(append([]string{"lessons"}, args...), &out, &out); got != code || !strings.Contains(out.String(), text) {
			t.Errorf("%v: exit %d, want %d and %q in:\n%s", args, got, code, text, &out)
		}
	}
	want(2, "there is no lesson.yaml", "check", ".")
	want(2, "mine is not a folder", "check", "mine")
	want(2, "the folder's name is the lesson's id", "new", "My Lesson")
	want(0, "mqlab lessons check mine/one", "new", "mine/one")
	want(2, "is not empty", "new", "mine/one")
	want(0, "ok    one\n1 of 1 lessons pass\n", "check", "mine/one/")

	want(0, "", "new", "mine/two")
	if err := os.Remove("mine/two/zh.md"); err != nil {
		t.Fatal(err)
	}
	want(1, filepath.Join("mine", "two", "zh.md")+": this file is missing\n1 of 2 lessons pass\n", "check", "mine")
}
