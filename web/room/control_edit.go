package room

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// maxDraftBytes bounds one refused text that a viewer keeps. A longer one is refused like any command.
const maxDraftBytes = 16 << 10

// edit is what a form of the inspector sends.
type edit struct {
	ID            string // the form's
	Address, Name string // as a set command names the thing: topic, group or node
	Broker        string // narrows a topic's edit
	Action        string // add, remove, up or down; empty changes a field
	Field         string
	Value         string
	Default       string // stands in for an empty Value
	Topic         string // of a subscription
	SQL           bool
	Rule          int // -1 is the handler itself
	Then          string
}

// editing turns an edit into a set command. change gives the fields to set, as a user would write them;
// consumer holds the present settings if the thing is a group or a member.
func editing(change func(e edit, consumer scenario.ConsumerSettings) map[string]any) Control {
	return func(v *Viewer, now time.Time, value string) error {
		var e edit
		if err := json.Unmarshal([]byte(value), &e); err != nil {
			return err
		}
		fields := change(e, e.consumerIn(v.room.World().Scenario()))
		if fields == nil {
			return nil
		}
		fields["op"], fields[e.Address] = "set", e.Name
		command, err := ParseCommand(must.JSON(fields))
		if err == nil {
			err = v.room.driver.Apply(now, command)
		}
		return v.keepDraft(e, err)
	}
}

func (e edit) consumerIn(s *scenario.Scenario) scenario.ConsumerSettings {
	for _, group := range s.Groups {
		if e.Address == "group" && group.Name == e.Name {
			return group.ConsumerSettings
		}
		for _, member := range group.Members {
			if e.Address == "node" && member.Name == e.Name {
				return group.SettingsOf(member)
			}
		}
	}
	return scenario.ConsumerSettings{}
}

// keepDraft puts a refusal beside its field, with what was typed. It returns one that has no room there.
func (v *Viewer) keepDraft(e edit, err error) error {
	// Rules that move take other numbers, so then all their drafts go.
	maps.DeleteFunc(v.choices, func(name, _ string) bool {
		return name == stage.Draft(e.ID) || err == nil && e.Action != "" && strings.HasPrefix(name, stage.Draft("rule."))
	})
	if err == nil || len(v.choices) >= maxChoices || len(e.ID)+len(e.Value) > maxDraftBytes {
		return err
	}
	refused := stage.RefusedEdit{Typed: e.Value}
	if mistake, ok := errors.AsType[*scenario.Error](err); ok && (mistake.Code == "sql" || mistake.Code == "sql-at-end") {
		refused.Column, _ = strconv.Atoi(mistake.Args[1])
	}
	refused.Why = words.For(v.lang).Error(err)
	v.choices[stage.Draft(e.ID)] = string(must.JSON(refused))
	return nil
}

func settingEdit(e edit, _ scenario.ConsumerSettings) map[string]any {
	fields := map[string]any{e.Field: cmp.Or(strings.TrimSpace(e.Value), e.Default)}
	if e.Broker != "" {
		fields["broker"] = e.Broker
	}
	return fields
}

func subscriptionEdit(e edit, consumer scenario.ConsumerSettings) map[string]any {
	all := map[string]any{}
	put := func(topic, expression string, sql bool) {
		all[topic] = cmp.Or(expression, "*")
		if sql {
			all[topic] = map[string]string{"sql": expression}
		}
	}
	for _, sub := range consumer.Subscribe {
		put(sub.Topic, sub.Expression, sub.SQL)
	}
	if e.Action == "remove" {
		delete(all, e.Topic)
	} else {
		put(strings.TrimSpace(e.Topic), e.Value, e.SQL)
	}
	return map[string]any{"subscribe": all}
}

func handlerEdit(e edit, consumer scenario.ConsumerSettings) map[string]any {
	written := stage.WriteHandler(consumer.Handler)
	rules, i := written.Rules, e.Rule
	has := func(i int) bool { return 0 <= i && i < len(rules) }
	switch {
	case e.Action == "add":
		rule, at := map[string]string{"then": e.Then}, len(rules)
		writeField(rule, "when", e.Value)
		if has(at-1) && rules[at-1]["when"] == "" {
			at-- // nothing gets past a rule that matches every message
		}
		rules = slices.Insert(rules, at, rule)
	case e.Action == "" && i < 0:
		writeField(written.Fields, e.Field, e.Value)
	case !has(i):
		return nil
	case e.Action == "":
		writeField(rules[i], e.Field, e.Value)
	case e.Action == "remove":
		rules = slices.Delete(rules, i, i+1)
	case e.Action == "up" && has(i-1):
		rules[i-1], rules[i] = rules[i], rules[i-1]
	case e.Action == "down" && has(i+1):
		rules[i+1], rules[i] = rules[i], rules[i+1]
	}
	for _, rule := range rules {
		if len(rule) == 1 && rule["when"] != "" { // the reader could take it for half of a rule
			rule["then"] = "succeed"
		}
	}
	handler := map[string]any{"rules": rules}
	for name, text := range written.Fields {
		handler[name] = text
	}
	return map[string]any{"handler": handler}
}

func writeField(fields map[string]string, name, text string) {
	fields[name] = text
	if strings.TrimSpace(text) == "" {
		delete(fields, name)
	}
}
