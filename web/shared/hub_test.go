package shared

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
)

var talk = []sandbox.Scene{
	{Title: "Quiet", Source: []byte("topics: [orders]")},
	{Title: "Billing", Source: []byte(`{topics: [orders], groups: [{name: billing, subscribe: {orders: "*"}}]}`)},
	{Title: "Refunds", Source: []byte("topics: [orders, refunds]")},
}

// host is a host with a fake wall clock and storage.
type host struct {
	*Hub
	t       testing.TB
	now     time.Time
	records Records
}

// attendee is a page, with the regions that its frames have given it.
type attendee struct {
	*Connection
	host    *host
	id      int
	regions map[string]string
	stage   frame.State
}

func openHost(t testing.TB) *host {
	t.Helper()
	room, err := sandbox.OpenScenes(talk)
	if err != nil {
		t.Fatal(err)
	}
	return &host{Hub: NewPresenterHub(room, "talk"), t: t, now: time.Unix(1e9, 0), records: Records{}}
}

func (v *host) settle() {
	v.Tick(v.now)
	if batch := v.Unsaved(v.now); batch != nil {
		if batch.Replace {
			clear(v.records)
		}
		maps.Copy(v.records, batch.Records)
	}
}

func (v *host) join(id string, owner bool) *attendee {
	v.t.Helper()
	guest, err := v.Join(Visitor{ID: id, Lang: "en", Owner: owner})
	if err != nil {
		v.t.Fatal(err)
	}
	v.settle()
	return &attendee{Connection: guest, host: v, regions: map[string]string{}}
}

// act returns the code of the refusal, if any.
func (a *attendee) act(fields string) string {
	a.id++
	if a.Receive(a.host.now, fmt.Appendf(nil, `{"id":%d,%s}`, a.id, fields)) {
		a.host.settle()
	}
	if refusal, ok := errors.AsType[*scenario.Error](a.seat.viewer.Refusal()); ok {
		return refusal.Code
	}
	return ""
}

func (a *attendee) control(name, value string) string {
	return a.act(fmt.Sprintf(`"control":%q,"value":%q`, name, value))
}

func (a *attendee) send(fields string) string { return a.act(`"command":{"op":"send"` + fields + `}`) }

// look takes a frame and acknowledges it. It reports whether there was one.
func (a *attendee) look() bool {
	frame, _ := a.Frame(a.host.now)
	return a.paint(frame)
}

func (a *attendee) paint(text []byte) bool {
	line, html, _ := bytes.Cut(text, []byte("\n"))
	var header frame.Header
	if json.Unmarshal(line, &header) != nil {
		return false
	}
	for _, r := range header.Regions {
		a.regions[r.Name], html = string(html[:r.Length]), html[r.Length:]
	}
	a.stage = frame.State{}
	_ = json.Unmarshal(header.Stage, &a.stage)
	a.Receive(a.host.now, fmt.Appendf(nil, `{"ack":%d}`, header.Frame))
	return true
}

// seesTheRoom compares the page with a rendering that is its alone.
func (a *attendee) seesTheRoom() {
	a.host.t.Helper()
	for _, r := range a.seat.viewer.Regions() {
		if want := r.HTML(); a.regions[r.Name] != want {
			a.host.t.Fatalf("region %s is\n%s\nwant\n%s", r.Name, a.regions[r.Name], want)
		}
	}
}

// state is all that is stored of the room, whether or not it is due.
func (v *host) state() string {
	head := v.head(v.room.Timeline().Work())
	head.Owners, head.Audience = nil, nil
	state := []any{head, v.room.Timeline().Work().Document()}
	for _, u := range v.room.Timeline().SavedUndos() {
		state = append(state, u.Cause, u.Work)
	}
	return string(must.JSON(state))
}

func TestNoControlOfAnAudienceChangesTheRoom(t *testing.T) {
	v := openHost(t)
	presenter, guest := v.join("p", true), v.join("g", false)
	presenter.control("audience", "sending")
	presenter.send("")
	presenter.look()
	before := v.state()
	for _, table := range []room.Controls{room.PersonalControls, v.room.Mode().(*sandbox.Mode).Controls} {
		for name := range table {
			v.now = v.now.Add(time.Second)
			refused := guest.control(name, "1") == "presenter-only"
			if refused == (room.PersonalControls[name] != nil) || v.state() != before || presenter.look() {
				t.Errorf("%s: refused is %v, and the room is %s", name, refused, v.state())
			}
		}
	}
}

func TestAnAudienceCannotBringWorkOrTakeAPresentersSeat(t *testing.T) {
	v := openHost(t)
	presenter, guest := v.join("same", true), v.join("same", false)
	hello := []byte(`{"hello":{"saved":{"version":1,"base":"talk","work":{"version":1,"scenario":"title: mine"}}}}`)
	guest.Receive(v.now, hello)
	if guest.look(); v.room.Timeline().Scenario().Title != "" || guest.stage.Autosave != nil || guest.control("pause", "") != "presenter-only" {
		t.Errorf("the audience opened %q, or was sent %+v", v.room.Timeline().Scenario().Title, guest.stage.Autosave)
	}
	if presenter.Receive(v.now, hello); v.room.Timeline().Scenario().Title != "mine" {
		t.Error("the presenter's work was not taken up")
	}
}

func TestWhatAnAudienceMaySend(t *testing.T) {
	v := openHost(t)
	presenter, guest := v.join("p", true), v.join("g", false)
	try := func(command, want string) {
		t.Helper()
		v.now = v.now.Add(time.Second)
		given := len(v.room.Timeline().Recording().Commands)
		byPage := guest.act(`"command":` + command)
		byHTTP := v.Request(v.now, []byte(command), false).Step(v.now)
		if want == "" {
			given += 2
		}
		if byPage != want || !bytes.Contains(byHTTP.Body, []byte(want)) || (byHTTP.Status == 200) != (want == "") || len(v.room.Timeline().Recording().Commands) != given {
			t.Errorf("%.60s: a page got %q, and a request %d %s; want %q", command, byPage, byHTTP.Status, byHTTP.Body, want)
		}
	}
	const plain = `{"op":"send","topic":"orders","key":"k","tag":"pay","delayLevel":3}`
	try(plain, "watch-only")
	presenter.control("audience", "sending")
	try(plain, "")
	try(`{"op":"kill","node":"broker-a"}`, "presenter-only")
	try(`{"op":"advance","by":"1h"}`, "presenter-only")
	try(`{"op":"send","count":1000}`, "audience-send")
	try(`{"op":"send","bodySize":"1MiB"}`, "audience-send")
	try(`{"op":"send","key":"`+strings.Repeat("k", maxAudienceSendBytes)+`"}`, "audience-send")
	try(`{"op":"send","topic":"new"}`, "audience-topic")
	presenter.control("step-back", "")
	try(plain, "audience-past")
	for replay.HalfEmpty(v.room.Timeline().Recording().Commands) {
		presenter.send(`,"key":"` + strings.Repeat("k", 10_000) + `"`)
	}
	try(plain, "audience-full")
	if got := presenter.send(""); got != "" {
		t.Errorf("the presenter got %s", got)
	}
}

func TestRatesAreLimited(t *testing.T) {
	v := openHost(t)
	presenter := v.join("p", true)
	presenter.control("audience", "sending")
	allowed := func(act func(i int) string) (n int) {
		for n < 2000 && act(n) != "too-fast" {
			n++
		}
		return n
	}
	eager, fidget := v.join("eager", false), v.join("fidget", false)
	for _, c := range []struct {
		name      string
		got, want int
	}{
		{"one page's sends", allowed(func(int) string { return eager.send("") }), 5},
		{"the rest of the audience's", allowed(func(i int) string { return v.join(strconv.Itoa(i), false).send("") }), 45},
		{"one page's clicks", allowed(func(int) string { return fidget.control("tab", "why") }), 50},
		{"the rest of the presenter's", allowed(func(int) string { return presenter.control("tab", "why") }), 999},
	} {
		if c.got != c.want {
			t.Errorf("%s: %d at once, want %d", c.name, c.got, c.want)
		}
	}
	if got := v.Request(v.now, []byte(`{"op":"send"}`), true).Step(v.now).Status; got != 429 {
		t.Errorf("a request got %d", got)
	}
	if v.now = v.now.Add(time.Second); eager.send("") != "" {
		t.Error("a second later, a send is still refused")
	}
}

func TestSharedRenderingsAreWhatEachViewerWouldDraw(t *testing.T) {
	v := openHost(t)
	presenter := v.join("p", true)
	pages := []*attendee{presenter}
	for i, control := range [][2]string{{"tab", "journey"}, {"tab", "journey"}, {"tab", "events"}, {"tab", "why"}, {"select", "1"},
		{"pause", ""}, {"why-ask", `{"subject":"first"}`}, {"choose", `{"menu":"break broker-a"}`}} {
		pages = append(pages, v.join(strconv.Itoa(i), false))
		pages[i+1].control(control[0], control[1])
	}
	pages = append(pages, v.join("twin", false))
	random := rand.New(rand.NewPCG(1, 1))
	pages[1].seat.viewer.SetLang("zh")
	for _, key := range []string{"first", "second"} {
		presenter.send(`,"key":"` + key + `"`)
		for range 4 {
			v.now = v.now.Add(time.Second)
			v.settle()
			for _, page := range pages {
				if random.IntN(4) > 0 { // the others skip a frame
					page.look()
					page.seesTheRoom()
				}
			}
		}
	}
}

func TestASlowViewerSkipsFramesAndHoldsUpNobody(t *testing.T) {
	v := openHost(t)
	presenter, slow, quick := v.join("p", true), v.join("slow", false), v.join("quick", false)
	slow.look()
	presenter.send("")
	stuck, _ := slow.Frame(v.now)
	for range 20 {
		v.now = v.now.Add(time.Second)
		if presenter.send(""); !quick.look() || slow.look() {
			t.Fatal("want a frame for the quick page, and none for the slow one")
		}
	}
	if !slow.paint(stuck) || !slow.look() || slow.look() {
		t.Error("the slow page did not catch up in one frame")
	}
	slow.seesTheRoom()
}

func TestSeatsAreBoundedAndReloadsNeverFillThem(t *testing.T) {
	v := openHost(t)
	for i := range 3 * MaxOwnerPages {
		v.join(strconv.Itoa(i), true).Leave(v.now)
	}
	for i := range MaxAudiencePages {
		v.join(strconv.Itoa(i), false)
	}
	if _, err := v.Join(Visitor{ID: "late"}); !errors.Is(err, ErrFull) || len(v.owners) != MaxOwnerPages {
		t.Errorf("got %v, with %d owners", err, len(v.owners))
	}
	presenter := v.join("p", true)
	if presenter.look(); !strings.Contains(presenter.regions["presentation"], "Audience: 1000") {
		t.Errorf("the presenter sees %s", presenter.regions["presentation"])
	}
}

func TestTurningThroughScenes(t *testing.T) {
	v := openHost(t)
	presenter := v.join("p", true)
	for _, step := range []struct {
		control, value string
		want           int
	}{
		{"scene", "previous", 0}, {"scene", "next", 1}, {"scene", "next", 2}, {"scene", "next", 2}, {"scene", "0", 0},
		{"undo", "", 2}, {"scene", "previous", 1}, {"scene", "3", 1}, {"scene", "-1", 1}, {"scene", "x", 1},
	} {
		if presenter.control(step.control, step.value); v.room.Timeline().PlaylistIndex() != step.want || !bytes.Equal(v.room.Timeline().Recording().Scenario, talk[step.want].Source) {
			t.Fatalf("after %+v the room is on %d: %s", step, v.room.Timeline().PlaylistIndex(), v.room.Timeline().Recording().Scenario)
		}
	}
	presenter.control("open-scene", "blank")
	presenter.send("")
	if presenter.control("scene", "reset"); !bytes.Equal(v.room.Timeline().Recording().Scenario, talk[1].Source) || len(v.room.Timeline().Recording().Commands) > 0 {
		t.Errorf("reset left %s", v.state())
	}
}

func TestAForkIsHandedOverOnce(t *testing.T) {
	v := openHost(t)
	guest := v.join("g", false)
	v.join("p", true).send(`,"key":"shown"`)
	guest.control("fork", "")
	if guest.look(); guest.stage.Fork == nil || len(guest.stage.Fork.Commands) != 1 {
		t.Fatalf("got %+v", guest.stage.Fork)
	}
	if guest.control("tab", "why"); !guest.look() || guest.stage.Fork != nil {
		t.Error("the fork came again")
	}
}
