package engine

import "github.com/mqlab/mqlab/engine/event"

// Draft is where a world will write its next event.
func Draft(w *World) *event.Event { return w.env.Draft() }
