package web

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/replay"
)

func (w *watcher) hello(saved string) {
	w.viewer.Receive(w.now, fmt.Appendf(nil, `{"hello":{"saved":%s}}`, saved))
	w.tick()
}

// savedV1 must open in every later version. Never change the file.
func savedV1(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/saved-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1SavedWorkOpens(t *testing.T) {
	w := watch(t, "")
	w.hello(savedV1(t))
	w.says("en", "旧存档")
	if !w.wait(time.Minute) || w.position() != (replay.Position{Now: 1234, Applied: 1}) || w.room.pacer.Speed() != 10 {
		t.Errorf("opened at %+v", w.position())
	}
	w.seek(6000)
	w.says("en", "kept-2")
	w.control("undo", "")
	w.says("en", "Earlier")
}

func TestSavedWorkOverridesNeitherAnotherSiteNorALiveRoom(t *testing.T) {
	live, lesson := watch(t, ""), watch(t, "")
	live.command(sendPayment)
	lesson.room.keeping = keeping{} // as NewLessonRoom leaves it
	for _, w := range []*watcher{watch(t, "topics: [other]"), live, lesson} {
		if w.hello(savedV1(t)); w.room.parsed.Title == "旧存档" {
			t.Errorf("the room of %q was overridden", w.room.keeping.base)
		}
	}
	if lesson.viewer.keepNews(true) != nil {
		t.Error("a lesson asks to be saved")
	}
}

func TestUnreadableSavedWorkIsReported(t *testing.T) {
	for saved, want := range map[string]string{`"not JSON"`: "damaged", `{"version":2,"work":7}`: "newer version"} {
		w := watch(t, "")
		w.hello(saved)
		if w.says("en", want); w.viewer.keepNews(true).Changed {
			t.Errorf("%s would be overwritten", saved)
		}
	}
}

func TestFramesCarryEachCommandOnce(t *testing.T) {
	w := watch(t, "")
	w.viewer.Receive(w.now, []byte(`{"hello":{}}`))
	if w.viewer.keepNews(false).Whole == nil {
		t.Fatal("the first news is not whole")
	}
	w.command(sendPayment)
	for _, want := range []int{1, 0} {
		if news := w.viewer.keepNews(false); news.Whole != nil || len(news.Added) != want {
			t.Errorf("news = %+v, want %d commands", news, want)
		}
		w.seek(0)
	}
}

func TestLinkReopensTheSameMoment(t *testing.T) {
	w := played(t)
	w.seek(30_000)
	document, err := json.Marshal(w.room.work().Document())
	if err != nil {
		t.Fatal(err)
	}
	other := watch(t, "topics: [other]")
	other.control("open-link", string(document))
	other.hasEvents(w.room.world.Events(0))
}

func TestScenarioSavedAsUTF16IsSavedAsText(t *testing.T) {
	source := "\xff\xfe" + strings.Join(strings.Split("topics: [orders]", ""), "\x00") + "\x00"
	other := watch(t, "")
	other.control("open-link", string(mustJSON(watch(t, source).room.work().Document())))
	if other.room.ready || other.room.parsed.Topics[0].Name != "orders" {
		t.Errorf("note = %+v", other.room.note)
	}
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
		w := watch(t, "")
		w.control("open-link", document)
		w.says("en", want)
		if w.says("zh", "无法打开这个链接"); !w.room.ready || w.room.keeping.changed {
			t.Errorf("%.80s changed the room", document)
		}
	}
}
