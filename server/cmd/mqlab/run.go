package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strconv"
	"strings"
	"unicode"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

type runCommand struct {
	File   string `arg:"" help:"The scenario, in YAML or JSON."`
	Format string `enum:"text,jsonl,summary" default:"text" help:"text narrates each event; jsonl prints each as JSON; summary prints only tallies and expectations."`
	Why    string `placeholder:"KEY" help:"Instead of the events, explain why the messages with this key or msgId were not handled, or were handled twice or out of order, and list the warnings."`
}

// Validate refuses what would mix prose into JSON.
func (c *runCommand) Validate() error {
	if c.Why != "" && c.Format == "jsonl" {
		return errors.New("--why prints text, so it cannot go with --format jsonl")
	}
	return nil
}

// unmet is expectations that do not hold.
type unmet []string

func (u unmet) Error() string { return "not as expected: " + strings.Join(u, "; ") }

func (unmet) ExitCode() int { return 1 }

func (c *runCommand) Run(stdout io.Writer) error {
	s, err := readScenario(c.File)
	if err != nil {
		return err
	}
	// Left alone, the collector lets the heap grow to twice what a run holds.
	debug.SetMemoryLimit(limit.RunBytes * 5 / 4)
	world, err := engine.New(s)
	if err != nil {
		return err
	}
	// A failed write stays in out, and comes back from Flush.
	out := bufio.NewWriter(stdout)
	show := c.printer(out)
	for _, e := range world.Events(0) {
		show(e)
	}
	var refused refusals
	world.Observe(func(e event.Event) {
		refused.see(e)
		show(e)
	})
	for reached := false; !reached; {
		reached = world.RunUntil(s.Until.Milliseconds())
		if err := out.Flush(); err != nil {
			return err
		}
	}
	report := io.Writer(out)
	if c.Format == "jsonl" {
		report = io.Discard
	}
	printTallies(report, world)
	printCutOff(report, s)
	refused.print(report)
	if reason := world.Halted(); reason != nil {
		return cmp.Or[error](out.Flush(), halted{reason})
	}
	failed := judge(report, world, s.Expect)
	if c.Why != "" {
		printWhy(out, world, c.Why)
	}
	if err := out.Flush(); err != nil || failed == nil {
		return err
	}
	return failed
}

func (c *runCommand) printer(out io.Writer) func(event.Event) {
	switch {
	case c.Why != "":
	case c.Format == "jsonl":
		encoder := json.NewEncoder(out)
		return func(e event.Event) { _ = encoder.Encode(e) }
	case c.Format == "text":
		return func(e event.Event) { _, _ = fmt.Fprintln(out, narrated(e)) }
	}
	return func(event.Event) {}
}

func narrated(e event.Event) string {
	return words.Instant(e.T) + "  " + printable(words.For("en").Narrate(e).String())
}

// printable keeps a key that holds a line break or an escape sequence from acting on the terminal.
func printable(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return strings.Trim(strconv.QuoteToGraphic(text), `"`)
}

func printTallies(out io.Writer, world *engine.World) {
	line := func(indent, subject, name string, always int) {
		var figures []string
		for i, tally := range world.Tallies(subject, name) {
			if i < always || tally.Value != 0 {
				figures = append(figures, fmt.Sprintf("%s %d", tally.Name, tally.Value))
			}
		}
		_, _ = fmt.Fprintf(out, "%s%s %s: %s\n", indent, subject, name, strings.Join(figures, ", "))
	}
	_, _ = fmt.Fprintf(out, "at %s\n", words.Clock(world.Now()))
	for _, p := range world.Scenario().Producers {
		line("", "producer", p.Name, 3)
	}
	for _, g := range world.Scenario().Groups {
		line("", "group", g.Name, 5)
		for _, m := range g.Members {
			line("  ", "member", m.Name, 2)
		}
	}
}

func judge(out io.Writer, world *engine.World, expectations []scenario.Expectation) (failed unmet) {
	for _, e := range expectations {
		for _, v := range world.Judge(e) {
			wanted := cmp.Or(v.Word, strconv.FormatInt(v.Number, 10))
			text := printable(fmt.Sprintf("line %d: %s %s: %s %s %s", e.SourceLine, e.Subject, e.Name, v.Tally, v.Operator, wanted))
			if v.Holds {
				_, _ = fmt.Fprintf(out, "ok    %s\n", text)
				continue
			}
			text += ", but it is " + printable(v.Found)
			failed = append(failed, text)
			_, _ = fmt.Fprintf(out, "FAIL  %s\n", text)
		}
	}
	return failed
}
