package words

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// Narrate says what happened and why.
func (c *Catalog) Narrate(e event.Event) Sentence { return c.Rich(string(e.Kind)) }

// Weight ranks the events of one instant: the heaviest is the one to tell.
func Weight(event.Event) int { return 0 }

// Step words an event as a step of its message's journey.
func (c *Catalog) Step(e event.Event) (title, detail string) { return string(e.Kind), e.Reason }

// LogLine returns the line that a producer or a consumer would log for the event, if any.
func (c *Catalog) LogLine(event.Event) (string, bool) { return "", false }

// Wait labels a countdown.
func (c *Catalog) Wait(w view.Wait) string { return string(w.Kind) }

// Error words an error.
func (c *Catalog) Error(err error) string { return err.Error() }

// Term returns a glossary entry.
func (c *Catalog) Term(id string) (name, meaning string) { return id, "" }

// Terms lists the glossary's ids.
func Terms() []string { return nil }

// Terms lists the glossary's ids.
func (c *Catalog) Terms() []string { return nil }

// Help explains a setting of a scenario in one line.
func (c *Catalog) Help(string) string { return "" }
