package replay

import (
	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/lessons/lesson"
)

// Script is a lesson's setup, action or solution as one command, so that a later command cannot cut off
// the lines that are still to come. No document holds one, since a lesson's room is not kept.
type Script lesson.Script

// Op names it in a report.
func (Script) Op() string { return "script" }

func give(w *engine.World, command scenario.Command) error {
	if script, ok := command.(Script); ok {
		lesson.Script(script).Play(w)
		return nil
	}
	return w.Do(command)
}

func format(command scenario.Command) []byte {
	script, ok := command.(Script)
	if !ok {
		return scenario.FormatCommand(command)
	}
	var text []byte
	for _, line := range script {
		text = append(text, scenario.FormatCommand(line.Command)...)
	}
	return text
}
