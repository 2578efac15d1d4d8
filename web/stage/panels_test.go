package stage

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

var dataPanels = map[string]func(*ViewModel) templ.Component{
	"order": orderPanel, "app": appPanel, "find": findPanel, "events": eventsPanel, "logs": logsPanel,
	"charts": chartsPanel, "journey": journeyPanel,
}

// afterAMinute is the scene of a scenario's first minute, showing message 1.
func afterAMinute(t testing.TB, source string) *ViewModel {
	t.Helper()
	parsed, err := scenario.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	world, err := engine.New(parsed)
	if err != nil {
		t.Fatal(err)
	}
	for reached := false; !reached; {
		reached = world.RunUntil(60_000)
	}
	return &ViewModel{Catalog: words.For("en"), World: world.View(), Queries: world, Shown: 1, Choices: map[string]string{}}
}

func TestUsersTextStaysTextInPanels(t *testing.T) {
	const text = `<i>*{n}"`
	s := afterAMinute(t, strings.ReplaceAll(`
topics: [{name: orders}]
groups: [{name: billing, subscribe: {orders: "*"}, handler: {effect: TEXT}}]
app: {services: [stock]}
script:
  - {op: send, key: TEXT, tag: TEXT}
  - {op: order, key: TEXT, state: TEXT}
  - {op: checkout, key: TEXT}
  - {at: 1s, op: find, topic: orders, key: TEXT}`, "TEXT", "'"+text+"'"))
	s.Choices = map[string]string{"events-text": "<i>*", "logs-text": "<i>*", "journey-as": "sequence"}
	for name, panel := range dataPanels {
		html := draw(t, panel(s))
		if strings.Contains(html, "<i>") || name != "charts" && !strings.Contains(html, "&lt;i&gt;*") {
			t.Errorf("%s does not show the text as text: %s", name, html)
		}
	}
}

func TestAnEmptyPanelSaysWhatToDo(t *testing.T) {
	s := afterAMinute(t, "title: nothing")
	for name, panel := range dataPanels {
		if !strings.Contains(draw(t, panel(s)), `class="empty-note"`) {
			t.Errorf("%s has no empty state", name)
		}
	}
}

func TestEveryKindOfEventCanBeChosen(t *testing.T) {
	source, err := os.ReadFile("../../engine/event/kind.go")
	if err != nil {
		t.Fatal(err)
	}
	var kinds, offered []string
	for _, match := range regexp.MustCompile(`Kind = "(.+)"`).FindAllSubmatch(source, -1) {
		kinds = append(kinds, string(match[1]))
	}
	for _, family := range kindFamilies {
		offered = append(offered, strings.Fields(family.kinds)...)
	}
	slices.Sort(kinds)
	if slices.Sort(offered); !slices.Equal(kinds, offered) {
		t.Errorf("kindFamilies offers %v, want %v", offered, kinds)
	}
}

const busyScene = `
topics: [{name: orders}]
groups:
  - {name: billing, subscribe: {orders: "*"}, maxReconsumeTimes: 0, handler: {effect: charged, rules: [{when: "KEYS = 'order-2000'", then: fail}]}}
  - {name: audit, subscribe: {orders: "*"}}
script:
  - {op: send, key: "order-{n}", count: 3000, every: 10ms}
  - {op: order, key: "order-{n}", count: 50}
  - {at: 50s, op: find, topic: orders, key: order-7}`

func TestPagesOfASearchMissAndRepeatNothing(t *testing.T) {
	s := afterAMinute(t, busyScene)
	deadLetter := func(e event.Event) bool { return e.Reason == "dead-letter" }
	for _, search := range []struct {
		lang, text string
		wanted     func(event.Event) bool
	}{
		{"en", "ORDER-21", func(e event.Event) bool { return strings.HasPrefix(e.Key, "order-21") }},
		{"en", "#2100 audit", func(e event.Event) bool { return e.Message == 2100 && e.Group == "audit" }},
		{"en", "stored dead-letter", deadLetter},
		{"zh", "stored 死信", deadLetter},
	} {
		s.Catalog, s.Choices = words.For(search.lang), map[string]string{"events-text": search.text}
		var got, want []event.ID
		for more := true; more; {
			page := s.page("events", func(*event.Event) bool { return true })
			for _, e := range page.events {
				got = append(got, e.ID)
			}
			if more = page.last != nil; more {
				s.Choices["events-before"] = fmt.Sprint(page.last.ID)
			}
		}
		for _, e := range slices.Backward(s.Queries.(*engine.World).Events(0)) {
			if search.wanted(e) {
				want = append(want, e.ID)
			}
		}
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q finds %d events, want %d", search.text, len(got), len(want))
		}
	}
}

func TestASequenceFollowsTheWires(t *testing.T) {
	journey, _ := afterAMinute(t, `
topics: [{name: orders}]
producers: [{name: shop}]
groups: [{name: billing, subscribe: {orders: "*"}, maxReconsumeTimes: 0, handler: {takes: 5ms, rules: [{then: fail}]}}]
script: [{op: send}]`).Queries.Journey(1)
	var got []string
	for _, e := range sequenceOf(journey.Steps).steps {
		from, to := ends(e)
		got = append(got, fmt.Sprint(e.Kind, " ", from, ">", to))
	}
	want := []string{
		"sending shop>broker-a", "stored broker-a>broker-a", "pulled broker-a>billing-1", "sent broker-a>shop",
		"delivered billing-1>billing-1", "handled billing-1>billing-1", "sending-back billing-1>broker-a", "stored broker-a>broker-a",
	}
	slices.Sort(got) // those of one instant may come in any order
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestAPlotHasRoundTicksAndFillsItsFrame(t *testing.T) {
	html := draw(t, PlotView(Plot{X: PlotAxis{Unit: PlotMillis}, Lines: []PlotLine{{Points: []PlotPoint{{0, 0}, {90_000, 20}, {180_000, 40}}}}}))
	var ticks []string
	for _, match := range regexp.MustCompile(`>(\w+)</text>`).FindAllStringSubmatch(html, -1) {
		ticks = append(ticks, match[1])
	}
	if got := strings.Join(ticks, " "); got != "0 10 20 30 40 0 30s 1m 90s 2m 150s 3m" || !strings.Contains(html, `d="M46 118L215 63L384 8"`) {
		t.Error(got, html)
	}
}

// BenchmarkPanels draws each panel over a full window of events, and with a search that finds nothing.
func BenchmarkPanels(b *testing.B) {
	s := afterAMinute(b, busyScene)
	s.Shown = 3000
	run := func(name string, panel func(*ViewModel) templ.Component) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := panel(s).Render(b.Context(), io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for name, panel := range dataPanels {
		run(name, panel)
	}
	s.Choices = map[string]string{"events-text": "nowhere", "logs-text": "nowhere"}
	run("events-search", eventsPanel)
	run("logs-search", logsPanel)
}

func TestASteadyRateIsDrawnFlat(t *testing.T) {
	s := afterAMinute(t, `
topics: [{name: orders}]
groups: [{name: billing, subscribe: {orders: "*"}}]
script: [{op: send, count: 20, every: 2s}]`)
	for _, point := range rates(s.Queries.Series()[0]) {
		if want := map[bool]int64{true: 500}[point.X < 40_000]; point.Y != want {
			t.Errorf("%d thousandths a second at %d ms, want %d", point.Y, point.X, want)
		}
	}
}

func TestTheLagChartGoesBelowZero(t *testing.T) {
	source, err := os.ReadFile("../../engine/cases/19-topic-made-again.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s := afterAMinute(t, string(source))
	lag := s.charts(s.Queries.Series())[0]
	_, y := lag.scales()
	if !slices.ContainsFunc(lag.Lines[0].Points, func(p PlotPoint) bool { return p.Y == -7 }) {
		t.Errorf("no point of %v is at -7", lag.Lines[0].Points)
	}
	if at := y.at(-7); at > plotBottom || at <= y.at(0) || !slices.Contains(y.ticks(), 0) {
		t.Errorf("-7 is drawn at %d, on an axis with the ticks %v", at, y.ticks())
	}
}
