package stage

import (
	"regexp"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/engine/view"
	"github.com/mqlab/mqlab/web/words"
)

func draw(t *testing.T, component templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := component.Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func keysOf(t *testing.T, component templ.Component) string {
	t.Helper()
	var keys []string
	for _, match := range regexp.MustCompile(`data-key="(\w+)`).FindAllStringSubmatch(draw(t, component), -1) {
		keys = append(keys, match[1])
	}
	return strings.Join(keys, " ")
}

func TestCursorStandsBeforeTheNextOffsetToRead(t *testing.T) {
	scene := &ViewModel{Catalog: words.For("en")}
	for offset, want := range map[int64]string{
		0:  "cursor before 5 6 after next", // its records have expired
		3:  "cursor before 5 6 after next",
		5:  "before cursor 5 6 after next",
		6:  "before 5 cursor 6 after next",
		7:  "before 5 6 cursor after next",
		9:  "before 5 6 after cursor next",
		12: "before 5 6 after cursor next", // the broker has lost records
	} {
		queue := view.Queue{Min: 2, Max: 9, Cells: []view.Cell{{Offset: 5}, {Offset: 6}}, Cursors: []view.Cursor{{Offset: offset}}}
		if got := keysOf(t, queueRow(scene, "b", view.Topic{}, queue)); got != want {
			t.Errorf("offset %d: %s, want %s", offset, got, want)
		}
	}
}

func TestAPillCountsThoseThatItCovers(t *testing.T) {
	var lane view.Lane
	for i, since := range []int64{0, 0, 100, 5000, 9000, 9001} {
		lane.Records = append(lane.Records, view.ParkedRecord{Message: view.Message{Ordinal: i + 1}, Since: since, Due: since + 10_000})
	}
	html := draw(t, laneRow(&ViewModel{Catalog: words.For("en")}, "level 3", lane))
	var got []string
	for _, match := range regexp.MustCompile(`<b>([\d +]+) `).FindAllStringSubmatch(html, -1) {
		got = append(got, match[1])
	}
	if want := "6, 5 +1, 4, 3, 2 +1, 1 +2"; strings.Join(got, ", ") != want { // the last is on top
		t.Errorf("the pills read %v, want %s", got, want)
	}
}

func TestTroubleIsPutIntoWords(t *testing.T) {
	parked := view.Lane{Waiting: 1, Records: []view.ParkedRecord{{Target: "orders"}}}
	scene := &ViewModel{Catalog: words.For("en"), World: view.World{
		Producers: []view.Producer{{
			Routes: []view.Route{{Topic: "orders", Stale: true}}, Benched: []view.Bench{{Broker: "broker-b"}},
			Tally: view.ProducerTally{Outbox: 2},
		}},
		Brokers: []view.Broker{{
			Routed: true, Timers: parked, Halves: parked, Log: view.Log{Unflushed: 3}, Slave: &view.Slave{Behind: 4},
			Topics: []view.Topic{{Kind: view.Ordinary, Queues: []view.Queue{
				{Readable: true}, {Writable: true, Cursors: []view.Cursor{{Lease: "pod-7"}}},
			}}},
		}},
		Groups: []view.Group{{Members: []view.Member{{Status: "draining", Queues: []view.HeldQueue{
			{BlockedBy: &view.Message{Ordinal: 9}}, {NoLease: true}, {FlowControl: true}, {FromSlave: true},
		}}}}},
	}}
	html := draw(t, templ.Join(producers(scene), brokers(scene), groups(scene)))
	for _, want := range []string{
		"down", "stale route to orders", "avoids broker-b", "outbox: 2", "still in the routes", "timer wheel", "half messages",
		"3 not yet on disk", "4 behind", "read-only", "write-only", "leased to pod-7", "draining", "blocked by #9",
		"waits for the lease", "flow control", "from the slave",
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the stage does not say %q", want)
		}
	}
}

func TestOwnOffsetIsDrawnOnlyWhileItIsAhead(t *testing.T) {
	scene := &ViewModel{Catalog: words.For("en")}
	for local, want := range map[int64]string{0: "cursor 0 1 next", 1: "cursor 0 local 1 next", 2: "cursor 0 1 local next"} {
		queue := view.Queue{Max: 2, Cells: []view.Cell{{Offset: 0}, {Offset: 1}}, Cursors: []view.Cursor{{Local: local}}}
		if got := keysOf(t, queueRow(scene, "b", view.Topic{}, queue)); got != want {
			t.Errorf("local %d: %s, want %s", local, got, want)
		}
	}
}

func TestEachQuietWaitCountsDownOnItsNode(t *testing.T) {
	for _, lang := range []string{"en", "zh"} {
		for _, kind := range quietWaits {
			scene := &ViewModel{Catalog: words.For(lang), World: view.World{Waits: []view.Wait{
				{Kind: kind, Node: "other", Due: 1}, {Kind: kind, Node: "n", Due: 2}, {Kind: kind, Node: "n", Due: 3},
			}}}
			html := draw(t, waits(scene, "n"))
			if strings.Count(html, "data-countdown") != 1 || !strings.Contains(html, `data-countdown="2"`) || strings.Contains(html, "stage.") {
				t.Errorf("%s in %s: %s", kind, lang, html)
			}
		}
	}
}

func TestBriefNeverOverstates(t *testing.T) {
	for n, want := range map[int64]string{0: "0", 999: "999", 1000: "1.0k", 2099: "2.0k", 9999: "9.9k", 999_999: "999k", 1_250_000: "1.2M"} {
		if got := brief(n); got != want {
			t.Errorf("brief(%d) = %s, want %s", n, got, want)
		}
	}
}
