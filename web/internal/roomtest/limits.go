package roomtest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/room"
)

// Scenes whose memory grows: in one nobody reads, and in the other a dead letter goes round for ever.
const (
	UnreadScene = "topics: [orders]"
	LoopScene   = `{topics: [orders], script: [{at: 1s, op: send}], groups: [
		{name: billing, subscribe: {orders: "*", "%DLQ%billing": "*"}, handler: {rules: [{then: dead-letter}]}}]}`
)

// LongSend is a send of messages of 10 kB, each with a text of its own.
func LongSend(count int, every string) string {
	return fmt.Sprintf(`{"op":"send","body":"{n}%s","count":%d,"every":%q}`, strings.Repeat("x", 10_000), count, every)
}

// WithBudget gives a room 12 MiB to share with a rival.
func WithBudget(r *room.Room) (rival *budget.Account) {
	shared := budget.New(12 << 20)
	r.UseBudget(shared.Open())
	return shared.Open()
}

func (p *Page) notice(lang string) string {
	viewer := p.Room.NewViewer(lang)
	for _, r := range viewer.Regions() {
		if r.Name == "halt" {
			return r.HTML()
		}
	}
	return "there is no such region"
}

// WantNotice fails the test unless the notice over the stage holds these texts. Empty ones mean no notice.
func (p *Page) WantNotice(english, chinese string) {
	p.T.Helper()
	for lang, want := range map[string]string{"en": english, "zh": chinese} {
		if got := p.notice(lang); !strings.Contains(got, want) || want == "" && got != "" {
			p.T.Errorf("the notice in %s is %q, want %q", lang, got, want)
		}
	}
}

// WantResultOfItsRecording compares the room with a replay that has no budget.
func (p *Page) WantResultOfItsRecording() {
	p.T.Helper()
	recording := p.Timeline().Recording()
	free, _ := replay.Play(p.Timeline().Scenario(), recording.Commands)
	for !free.RunTo(recording.Position) {
	}
	if p.Timeline().Seeking() || !reflect.DeepEqual(p.World().Events(0), free.World.Events(0)) {
		p.T.Fatalf("at %+v the room has %d events, and its recording gives %d others", recording.Position, len(p.World().Events(0)), free.LastEvent())
	}
}

// WideScene has 64 broadcast members, each with every one of 1,024 queues.
func WideScene() string {
	members := make([]string, 64)
	for i := range members {
		members[i] = fmt.Sprint("c", i)
	}
	return `{brokers: [a, b, c, d, e, f, g, h], topics: [{name: t, queues: 64}, {name: u, queues: 64}],
		groups: [{name: all, messageModel: BROADCASTING, subscribe: {t: "*", u: "*"}, members: [` + strings.Join(members, ", ") + `]}]}`
}

// OlderWork is as the first release saved it. That release took a full-width comma, in the text or in a command.
func OlderWork(members, expression string) replay.Document {
	return replay.Document{
		Version:  1,
		Scenario: "# 我的场景\ntopics: [orders]\ngroups: [{name: billing, subscribe: orders, members: [" + members + "]}]\n",
		Commands: []replay.Entry{
			{At: 1000, Command: json.RawMessage(`{"op":"set","group":"billing","subscribe":{"orders":"` + expression + `"}}`)},
			{At: 30_000, Command: json.RawMessage(`{"op":"send","key":"mine","tag":"pay"}`)},
		},
		Position: replay.Position{Now: 60_000, Applied: 2}, Reach: 60_000, Paused: true,
	}
}
