package main

import (
	"os"
	"slices"
	"testing"
)

func TestAFolderIsAListOfScenes(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	serve := []string{"serve", ".", "--no-open", "--http", "127.0.0.1:0"}
	write("notes.md", "# My talk")
	write(".draft.yaml", "[")
	wantRefusal(t, serve, "holds 0 scenarios")

	write("2-retry.YML", "title: Retries")
	write("1-start.json", "{}")
	scenes, err := readScenes(".")
	var titles []string
	for _, scene := range scenes {
		titles = append(titles, scene.Title)
	}
	if !slices.Equal(titles, []string{"1-start", "Retries"}) {
		t.Errorf("got %q, %v", titles, err)
	}
	write("3-typo.yaml", "titel: x")
	wantRefusal(t, serve, "3-typo.yaml", "line 1", "title")
}
