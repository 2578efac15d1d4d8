package goclient

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/mqtest"
)

// samples are the programs of the sandbox's Code tab. A browser test keeps them the same as what the tab writes.
const samples = "../../web/testdata/take-home/"

func TestTheTakeHomeProgramDoesWhatItsSceneDoes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	binary, output := filepath.Join(dir, "program"), filepath.Join(dir, "output")
	for _, args := range [][]string{{"vet", samples + "empty/main.go"}, {"build", "-o", binary, samples + "everything/main.go"}} {
		if said, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, said)
		}
	}
	printed, err := os.Create(output)
	check(t, err)
	defer printed.Close()
	broker := mqtest.Start(t)
	program := exec.CommandContext(t.Context(), binary, "-namesrv", broker.Addr())
	program.Stdout, program.Stderr, program.Env = printed, printed, append(os.Environ(), "HOME="+dir)
	check(t, program.Start())
	lines := func() []string {
		text, err := os.ReadFile(output)
		check(t, err)
		return strings.Split(string(text), "\n")
	}
	t.Cleanup(func() {
		if _ = program.Wait(); t.Failed() { // the test's context has killed it
			t.Log(strings.Join(lines(), "\n"))
		}
	})

	expected, err := os.ReadFile(samples + "everything.txt")
	check(t, err)
	for line := range strings.Lines(string(expected)) {
		eventually(t, line, func() bool { return slices.Contains(lines(), strings.TrimSuffix(line, "\n")) })
	}
	eventually(t, "the dead letter", func() bool { return len(broker.DeadLetters("billing")) > 0 })
	same(t, "the dead letter", string(broker.DeadLetters("billing")[0].Body), "body of the poison")
	bodies := map[string]string{}
	for _, m := range broker.Messages(topic) {
		bodies[m.Key] = string(m.Body)
	}
	same(t, "the awkward body", bodies["\"\\u0022);%s*/`订单😀\\"], "a\nb\r\t\x00 strconv.Itoa {\n}")
	same(t, "the rolled-back message", bodies["rolled-back"], "")
}
