package web

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/stage"
)

// operateControls build commands that a form cannot spell out by itself.
var operateControls = map[string]control{
	"outcome": setOutcome,
}

// setOutcome changes what one rule of a group's handler answers, as a set command that keeps the rest.
// The rule after the last is a new one that matches every message.
func setOutcome(v *Viewer, now time.Time, value string) error {
	var choice struct {
		Group, Then string
		Rule        int
	}
	if err := json.Unmarshal([]byte(value), &choice); err != nil {
		return err
	}
	for _, group := range v.room.world.Scenario().Groups {
		handler := group.Handler
		if group.Name != choice.Group || choice.Rule < 0 || choice.Rule > len(handler.Rules) || !slices.Contains(stage.Outcomes, choice.Then) {
			continue
		}
		handler.Rules = slices.Clone(handler.Rules)
		if choice.Rule == len(handler.Rules) {
			handler.Rules = append(handler.Rules, scenario.Rule{})
		}
		handler.Rules[choice.Rule].Then = choice.Then
		return v.room.apply(now, scenario.Set{Group: group.Name, Settings: scenario.Patch{"handler": handler}})
	}
	return nil
}
