package scenario

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

const conditionScene = "topics: [orders]\ngroups: [{name: billing}]\nexpect:\n"

func TestConditionsRoundTrip(t *testing.T) {
	s, err := Parse([]byte(conditionScene + `
  - {event: stored}
  - {event: stored, where: "reason = 'it''s odd' and queue in ('0')", count: 0}
  - {time: ">= 90s"}
  - {group: billing, listener: ORDERLY, guard: "!= none", consumeTimeout: "> 2", members: 2}
  - {broker: broker-a, up: yes, messageDelayLevel: "1s 60s"}
  - {topic: orders, queues: ">= 8"}`))
	if err != nil {
		t.Fatal(err)
	}
	equal(t, s.Expect[0].Checks, []Check{{"count", ">=", 1, ""}})
	equal(t, s.Expect[2].Checks, []Check{{"time", ">=", 90_000, "1m30s"}})
	checkRoundTrip(t, s)
}

func TestNoSettingHidesATally(t *testing.T) {
	for subject, names := range tallies {
		for _, name := range slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "up" || name == "state" }) {
			var document struct {
				Expect Expectation `yaml:"expect"`
			}
			if _, err := Decode([]byte("expect: {"+subject+": x, "+name+": 2}"), &document); err != nil {
				t.Fatal(err)
			}
			equal(t, document.Expect.Checks, []Check{{name, "=", 2, ""}})
		}
	}
}

func TestBadConditions(t *testing.T) {
	for text, want := range map[string]string{
		`{event: stord}`:                          `nearest known name is "stored"`,
		`{event: stored, where: "reasn = 'x'"}`:   `unknown field "reasn"; the nearest known name is reason`,
		`{event: stored, where: "key = "}`:        "where, column",
		`{event: stored, cuont: 1}`:               "count",
		`{event: stored, count: many}`:            "count must be a whole number",
		`{event: stored, group: billing}`:         "exactly one of",
		`{time: 10}`:                              "needs a unit",
		`{time: 10s, done: 1}`:                    `unknown field "done"`,
		`{group: billing, listener: ordered}`:     "concurrent, orderly",
		`{group: billing, listener: "> orderly"}`: "concurrent, orderly",
		`{group: billing, listner: orderly}`:      "listener",
		`{broker: broker-b, up: true}`:            `"broker-a"`,
		`{broker: broker-a, up: 1}`:               "true or false",
	} {
		_, err := Parse([]byte(conditionScene + "  - " + text))
		if e, ok := errors.AsType[*Error](err); !ok || e.Line != 4 || !strings.Contains(e.Message, want) {
			t.Errorf("%s: got %v, want %q on line 4", text, err, want)
		}
	}
}

func TestConditionsKnowEveryEventKind(t *testing.T) {
	source, err := os.ReadFile("../event/kind.go")
	if err != nil {
		t.Fatal(err)
	}
	var kinds []string
	for _, match := range regexp.MustCompile(`Kind = "(.+)"`).FindAllSubmatch(source, -1) {
		kinds = append(kinds, string(match[1]))
	}
	equal(t, slices.Sorted(slices.Values(eventKinds)), slices.Sorted(slices.Values(kinds)))
}

func TestConditionsKnowEveryEventField(t *testing.T) {
	var full event.Event
	for _, field := range reflect.ValueOf(&full).Elem().Fields() {
		if field.CanInt() {
			field.SetInt(1)
		} else if field.Kind() == reflect.Bool {
			field.SetBool(true)
		} else {
			field.SetString("x")
		}
	}
	text, _ := json.Marshal(full)
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		t.Fatal(err)
	}
	equal(t, slices.Sorted(slices.Values(eventFields())), slices.Sorted(maps.Keys(fields)))
}
