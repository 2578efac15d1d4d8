package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/source"
)

// printCutOff tells of the script lines that until has cut off, since an expectation may hold only for that reason.
func printCutOff(out io.Writer, s *scenario.Scenario) {
	notRun, unfinished := scenario.CutOff(s.Script, s.Until)
	for _, part := range []struct {
		lines []scenario.Line
		fate  string
	}{{notRun, "did not run"}, {unfinished, "did not finish"}} {
		if len(part.lines) > 0 {
			_, _ = fmt.Fprintf(out, "%s %s, because until is %s: %s\n", countOf(part.lines), part.fate, source.Duration(s.Until), placesOf(part.lines))
		}
	}
}

func countOf(lines []scenario.Line) string {
	if len(lines) == 1 {
		return "1 script line"
	}
	return strconv.Itoa(len(lines)) + " script lines"
}

func placesOf(lines []scenario.Line) string {
	const listed = 5
	var places []string
	for _, line := range lines[:min(len(lines), listed)] {
		places = append(places, "line "+strconv.Itoa(line.SourceLine))
	}
	if len(lines) > listed {
		places = append(places, "…")
	}
	return strings.Join(places, ", ")
}
