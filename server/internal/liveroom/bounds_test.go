package liveroom

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/internal/livehost"
)

func TestSimulatedClientsMeetTheBoundAndTheRoomGoesOn(t *testing.T) {
	big := func(more string) string {
		return fmt.Sprintf(`{"op":"send","topic":"t","body":%q,"count":30000%s}`, strings.Repeat("x", 100_000), more)
	}
	const loop = `{name: %s, subscribe: {t: "*", "%%DLQ%%a": "*", "%%DLQ%%b": "*"}, handler: {rules: [{then: dead-letter}]}}`
	const send, advance = `{"op":"send","topic":"t"}`, `{"op":"advance","by":"24h"}`
	for name, c := range map[string]struct {
		groups   string
		accepted []string
		refused  string
		code     string
	}{
		"a burst":            {"", nil, big(""), "live-burst"},
		"a stream":           {"", []string{big(`,"every":"1s"`)}, advance, "live-full"},
		"a loop":             {fmt.Sprintf(loop, "a"), []string{send}, advance, "live-loop"},
		"a loop that widens": {fmt.Sprintf(loop, "a") + "," + fmt.Sprintf(loop, "b"), []string{send}, advance, "live-full"},
	} {
		t.Run(name, func(t *testing.T) {
			scene := must(scenario.Parse([]byte("{topics: [t], groups: [" + c.groups + "]}")))
			l := startLive(t, Options{Scenario: scene, Config: livehost.Config{Memory: 2 << 20}})
			l.do(c.accepted...)
			if code := l.call(422, "POST commands", c.refused).Error.Code; code != c.code {
				t.Errorf("got %s, want %s", code, c.code)
			}
			l.call(200, "POST reset", "")
			l.do(send)
		})
	}
}

func TestOneMessageThatLoopsEndsAnAdvanceLongBeforeTheBrokerIsFull(t *testing.T) {
	scene := `{topics: [t], groups: [{name: g, subscribe: {t: "*", "%DLQ%g": "*"}, handler: {rules: [{then: dead-letter}]}}]}`
	l := startLive(t, Options{Scenario: must(scenario.Parse([]byte(scene)))})
	l.do(`{"op":"send","topic":"t"}`)
	code := l.call(422, "POST commands", `{"op":"advance","by":"24h"}`).Error.Code
	if letters := l.call(200, "GET groups/g/dead-letters", "").Total; code != "live-loop" || letters > 20_000 {
		t.Errorf("%s after %d dead letters", code, letters)
	}
}
