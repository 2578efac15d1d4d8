package main

import (
	"fmt"
	"io"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/words"
)

// halted is a run that met a limit before its end. Its expectations say nothing, so they are not judged.
type halted struct{ error }

func (halted) ExitCode() int { return 3 }

// refusals keeps the first commands that a run refused, so that a summary cannot pass over them.
type refusals struct {
	first []event.Event
	count int
}

const refusalsListed = 10

func (r *refusals) see(e event.Event) {
	if e.Kind != event.Refused {
		return
	}
	if r.count++; r.count <= refusalsListed {
		r.first = append(r.first, e)
	}
}

func (r *refusals) print(out io.Writer) {
	for _, e := range r.first {
		_, _ = fmt.Fprintf(out, "refused at %s: %s\n", words.Clock(e.T), printable(e.Detail))
	}
	if more := r.count - len(r.first); more > 0 {
		_, _ = fmt.Fprintf(out, "refused: %d more\n", more)
	}
}
