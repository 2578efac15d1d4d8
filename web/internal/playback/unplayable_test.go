package playback_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/stage"
)

func savedWith(work replay.Document, undos ...playback.SavedUndo) string {
	fields := map[string]any{"version": 1, "base": "ready", "speed": 0, "work": work, "undos": undos}
	return string(must.JSON(fields))
}

func keeps(w *roomtest.Page, want replay.Document) {
	w.T.Helper()
	if got := w.Autosave(true).Whole.Work; string(got) != string(must.JSON(want)) {
		w.T.Errorf("the browser would now store %s", got)
	}
}

func TestRefusedWorkOpensAsTextAndCanBeMended(t *testing.T) {
	for _, c := range []struct {
		name, line, mend string
		work             replay.Document
	}{
		{"text", "line 3: ", ", ", roomtest.OlderWork("c1，c2", "pay")},
		{"command", "line 5: ", " || ", roomtest.OlderWork("c1", "pay，refund")},
	} {
		for way, open := range map[string]func(*roomtest.Page){
			"saved": func(w *roomtest.Page) { w.Hello(savedWith(c.work)) },
			"link":  func(w *roomtest.Page) { w.Hello("null"); w.Control("open-link", string(must.JSON(c.work))) },
		} {
			t.Run(c.name+" "+way, func(t *testing.T) {
				w := roomtest.Sandbox(t, "")
				open(w)
				for _, want := range []string{c.line, "full-width", "# 我的场景", "key: mine"} {
					w.Says("en", want)
				}
				w.Says("zh", "全角字符")
				w.Send(`"command":{"op":"add","topic":"other"}`)
				w.Control("play", "")
				w.Wait(time.Minute)
				keeps(w, c.work)

				w.Use("open-scene", "blank")
				w.Use("undo", "")
				keeps(w, c.work)

				edited := w.EditorText()
				edited.Text = strings.ReplaceAll(edited.Text, "，", c.mend)
				w.Use("apply-text", edited)
				if w.Timeline().Mistakes() != nil || w.World().Now() != 60_000 || w.World().Tallies("group", "billing")[0].Value != 1 {
					t.Errorf("at %d with %v", w.World().Now(), w.World().Tallies("group", "billing"))
				}
			})
		}
	}
}

func TestARefusedUndoStepCostsNeitherItselfNorTheWork(t *testing.T) {
	good, refused := roomtest.OlderWork("c1", "pay"), roomtest.OlderWork("c1", "“*”")
	w := roomtest.Sandbox(t, "")
	w.Hello(savedWith(good, playback.SavedUndo{Cause: stage.Opened, Work: must.JSON(refused)}))
	keeps(w, good)
	w.Use("undo", "")
	w.Says("en", "curly quote")
	keeps(w, refused)
	w.Use("redo", "")
	keeps(w, good)
}
