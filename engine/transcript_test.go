package engine_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/cases"
	"github.com/mqlab/mqlab/engine/event"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata; read them before committing")

// TestTranscript also runs under js/wasm. The digest covers every field of every event, so both hosts give the same bytes.
func TestTranscript(t *testing.T) {
	names, _ := fs.Glob(cases.Files, "*.yaml")
	same(t, "cases", len(names), 19)
	for _, file := range names {
		name := strings.TrimSuffix(file, ".yaml")
		t.Run(name, func(t *testing.T) { checkTranscript(t, name, play(t, source(t, name))) })
	}
	t.Run("chance", func(t *testing.T) {
		text, err := os.ReadFile("testdata/chance.yaml")
		if err != nil {
			t.Fatal(err)
		}
		checkTranscript(t, "chance", play(t, string(text)))
	})
}

func checkTranscript(t *testing.T, name string, r *run) {
	path, got := "testdata/"+name+".txt", transcript(t, r.events)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	same(t, path, got, string(want))
}

// transcript shows the start and the end of a run, without the hops between its steps.
func transcript(t *testing.T, list events) string {
	const head, tail = 24, 12
	digest := sha256.New()
	var lines []string
	for _, e := range list {
		if err := json.NewEncoder(digest).Encode(e); err != nil {
			t.Fatal(err)
		}
		if e.Kind != event.Sending && e.Kind != event.Pulled && e.Kind != event.SendingBack && e.Kind != event.Command {
			lines = append(lines, line(e))
		}
	}
	if cut := len(lines) - head - tail; cut > 1 {
		lines = append(append(lines[:head:head], fmt.Sprintf("(%d more)", cut)), lines[head+cut:]...)
	}
	return fmt.Sprintf("%s\n%d events, sha256 %x\n", strings.Join(lines, "\n"), len(list), digest.Sum(nil))
}

func line(e event.Event) string {
	words := []string{fmt.Sprintf("%d.%03d", e.T/1000, e.T%1000), string(e.Kind), e.Node, e.Member, e.Key}
	if e.Broker != "" && e.Topic != "" {
		words = append(words, fmt.Sprintf("%s/%d@%d", e.Topic, e.Queue, e.Offset))
	}
	words = append(words, e.Status, e.Result, e.Reason)
	if e.ReconsumeTimes != 0 {
		words = append(words, fmt.Sprint("reconsumeTimes=", e.ReconsumeTimes))
	}
	if e.Code != 0 {
		words = append(words, fmt.Sprint("code=", e.Code))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// source returns a case with pairs of text replaced. A variant has other outcomes, so it loses its expectations.
func source(t testing.TB, name string, replacements ...string) string {
	t.Helper()
	data, err := cases.Files.ReadFile(name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for i := 0; i < len(replacements); i += 2 {
		text, _, _ = strings.Cut(text, "expect:")
		if !strings.Contains(text, replacements[i]) {
			t.Fatalf("%s has no %q", name, replacements[i])
		}
		text = strings.Replace(text, replacements[i], replacements[i+1], 1)
	}
	return text
}
