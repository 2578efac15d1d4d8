package room

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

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
	for _, group := range v.room.World().Scenario().Groups {
		handler := group.Handler
		if group.Name != choice.Group || choice.Rule < 0 || choice.Rule > len(handler.Rules) || !slices.Contains(stage.Outcomes, choice.Then) {
			continue
		}
		handler.Rules = slices.Clone(handler.Rules)
		if choice.Rule == len(handler.Rules) {
			handler.Rules = append(handler.Rules, scenario.Rule{})
		}
		handler.Rules[choice.Rule].Then = choice.Then
		return v.room.driver.Apply(now, scenario.Set{Group: group.Name, Settings: scenario.Patch{"handler": handler}})
	}
	return nil
}

// sendWithOptions takes a send whose properties and transaction checks are lists typed on one line.
func sendWithOptions(v *Viewer, now time.Time, value string) error {
	var form map[string]any
	if err := json.Unmarshal([]byte(value), &form); err != nil {
		return err
	}
	if transaction, _ := form["transaction"].(map[string]any); transaction["local"] == nil {
		delete(form, "transaction")
	} else if checks, ok := transaction["checks"].(string); ok {
		transaction["checks"] = strings.Fields(strings.Join(typedList(checks), " "))
	}
	typed, _ := form["properties"].(string)
	delete(form, "properties")
	command, err := ParseCommand(must.JSON(form))
	send, ok := command.(scenario.Send)
	if !ok {
		return err
	}
	for _, pair := range typedList(typed) {
		name, text, found := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		if !found || name == "" {
			return errors.New(words.For(v.lang).Text("send.bad-property", "text", pair))
		}
		send.Properties = append(send.Properties, scenario.Property{Name: name, Value: strings.TrimSpace(text)})
	}
	return v.room.driver.Apply(now, send)
}

// typedList splits at the commas and semicolons of an English or a Chinese keyboard.
func typedList(text string) (items []string) {
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;，；、", r) }) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}
