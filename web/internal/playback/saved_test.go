package playback_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
)

func TestLinkReopensTheSameMoment(t *testing.T) {
	w := roomtest.Played(t)
	w.SeekTo(30_000)
	document, err := json.Marshal(w.Timeline().Work().Document())
	if err != nil {
		t.Fatal(err)
	}
	other := roomtest.Sandbox(t, "topics: [other]")
	other.Control("open-link", string(document))
	other.HasEvents(w.World().Events(0))
}

func TestBadLinkChangesNothing(t *testing.T) {
	const v1, heal = `{"version":1,"scenario":"topics: [a]",`, `{"at":5,"command":{"op":"heal"}}`
	for document, want := range map[string]string{
		`{"version":1,`:                                                                  "it is damaged",
		`{"scenario":"topics: [a]"}`:                                                     "it is damaged",
		`{"version":2,"scenario":{}}`:                                                    "newer version",
		`{"version":1,"scenario":""}`:                                                    "line 1",
		v1 + `"position":{"now":-1}}`:                                                    "it is damaged",
		v1 + `"position":{"applied":1}}`:                                                 "it is damaged",
		v1 + `"reach":9999999999999}`:                                                    "it is damaged",
		v1 + `"commands":[` + heal + `],"position":{"now":6}}`:                           "it is damaged",
		v1 + `"commands":[` + heal + `,{"at":4,"command":{"op":"heal"}}]}`:               "it is damaged",
		v1 + `"commands":[{"command":{"op":"advance","by":"29d"}}]}`:                     "it is damaged",
		v1 + `"commands":[` + strings.Repeat(heal+",", replay.MaxCommands) + heal + `]}`: "larger than",
	} {
		w := roomtest.Sandbox(t, "")
		w.Control("open-link", document)
		w.Says("en", want)
		if w.Says("zh", "无法打开这个链接"); !w.OnReadyScene() || w.Timeline().Changed() {
			t.Errorf("%.80s changed the room", document)
		}
	}
}
