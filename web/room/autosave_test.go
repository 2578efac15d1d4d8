package room_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
)

// savedV1 must open in every later version. Never change the file.
func savedV1(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../testdata/saved-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1SavedWorkOpens(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Hello(savedV1(t))
	w.Says("en", "旧存档")
	if !w.Wait(time.Minute) || w.Position() != (replay.Position{Now: 1234, Applied: 1}) || w.Timeline().Speed() != 10 {
		t.Errorf("opened at %+v", w.Position())
	}
	w.SeekTo(6000)
	w.Says("en", "kept-2")
	w.Control("undo", "")
	w.Says("en", "Earlier")
}

func TestSavedWorkOverridesNeitherAnotherSiteNorALiveRoom(t *testing.T) {
	live, lesson := roomtest.Sandbox(t, ""), roomtest.Sandbox(t, "")
	live.Command(roomtest.SendPayment)
	lesson.Room.SaveAs("") // as a lesson's room is
	for _, w := range []*roomtest.Page{roomtest.Sandbox(t, "topics: [other]"), live, lesson} {
		if w.Hello(savedV1(t)); w.Timeline().Scenario().Title == "旧存档" {
			t.Errorf("the room of %q was overridden", w.Room.Name())
		}
	}
	if lesson.Autosave(true) != nil {
		t.Error("a lesson asks to be saved")
	}
}

func TestUnreadableSavedWorkIsReported(t *testing.T) {
	for saved, want := range map[string]string{`"not JSON"`: "damaged", `{"version":2,"work":7}`: "newer version"} {
		w := roomtest.Sandbox(t, "")
		w.Hello(saved)
		if w.Says("en", want); w.Autosave(true).Changed {
			t.Errorf("%s would be overwritten", saved)
		}
	}
}

func TestFramesCarryEachCommandOnce(t *testing.T) {
	w := roomtest.Sandbox(t, "")
	w.Viewer.Receive(w.Now, []byte(`{"hello":{}}`))
	if w.Autosave(false).Whole == nil {
		t.Fatal("the first news is not whole")
	}
	w.Command(roomtest.SendPayment)
	for _, want := range []int{1, 0} {
		if news := w.Autosave(false); news.Whole != nil || len(news.Added) != want {
			t.Errorf("news = %+v, want %d commands", news, want)
		}
		w.SeekTo(0)
	}
}

func TestScenarioSavedAsUTF16IsSavedAsText(t *testing.T) {
	source := "\xff\xfe" + strings.Join(strings.Split("topics: [orders]", ""), "\x00") + "\x00"
	other := roomtest.Sandbox(t, "")
	other.Control("open-link", string(must.JSON(roomtest.Sandbox(t, source).Timeline().Work().Document())))
	if other.OnReadyScene() || other.Timeline().Scenario().Topics[0].Name != "orders" {
		t.Errorf("note = %+v", other.Scrubber().Note)
	}
}
