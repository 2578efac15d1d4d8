package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestRun plays testdata/*.txtar. There, "mqlab CODE ARGS..." runs the program and expects that exit code.
func TestRun(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"mqlab": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(run(args[1:], ts.Stdout(), ts.Stderr())); got != args[0] {
					ts.Fatalf("exit %s, want %s", got, args[0])
				}
			},
		},
	})
}

func TestRunRefusesAFileOverTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.yaml")
	if err := os.WriteFile(path, bytes.Repeat([]byte("# filler\n"), 40_000), 0o600); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, []string{"run", path}, "line ", "256 KiB")
}
