package gallery

import (
	"testing"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

// The stage translates the ready scene's title by comparing with this text, since a page has only its own language's words.
func TestEachLanguageKnowsTheReadySceneByItsTitle(t *testing.T) {
	ready, err := scenario.Parse(Ready)
	if err != nil {
		t.Fatal(err)
	}
	for _, lang := range []string{"en", "zh"} {
		if got := words.For(lang).Text("stage.ready-title.as-written"); got != ready.Title {
			t.Errorf("%s has %q, but the title is %q", lang, got, ready.Title)
		}
	}
}
