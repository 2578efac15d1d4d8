package room_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/setting"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/shared"
	"github.com/mqlab/mqlab/web/stage"
)

const editedScene = `
topics: [orders]
producers: [shop]
groups:
  - name: billing
    subscribe: {orders: "010", refunds: {sql: "amount > 1"}}
    handler:
      takes: 10ms..200ms
      dbCalls: 2
      effect: "007"
      guard: msgId
      rules:
        - {when: "lag > 5", then: skip, takes: 0s, dbCalls: 0, ackIndex: 0}
        - {when: "TAGS = 'pay'", then: fail, delayLevelWhenNextConsume: 1000000}
        - {}
`

func editor(t *testing.T) (*room.Room, *room.Viewer) {
	t.Helper()
	r, err := sandbox.Open([]byte(editedScene))
	if err != nil {
		t.Fatal(err)
	}
	return r, r.NewViewer("en")
}

func mustEdit(t *testing.T, v *room.Viewer, control string, e room.Edit) {
	t.Helper()
	v.ApplyControl(control, string(must.JSON(e)))
	if draft := v.ViewModel().Choices[stage.Draft(e.ID)]; v.Refusal() != nil || draft != "" {
		t.Fatalf("%+v was refused: %v %s", e, v.Refusal(), draft)
	}
}

func TestEverySettingTakesBackTheTextThatItShows(t *testing.T) {
	r, v := editor(t)
	before := scenario.Format(r.World().Scenario())
	for target, defaults := range map[[2]string]any{
		{"node", "broker-a"}: scenario.DefaultBroker(scenario.RocketMQ53),
		{"topic", "orders"}:  scenario.DefaultTopic(),
		{"node", "shop"}:     scenario.DefaultProducer(),
		{"group", "billing"}: scenario.DefaultConsumer(),
	} {
		for _, field := range setting.Fields(defaults, defaults) {
			mustEdit(t, v, "setting", room.Edit{Address: target[0], Name: target[1], Field: field.Name, Value: field.Value})
		}
	}
	if after := scenario.Format(r.World().Scenario()); string(after) != string(before) {
		t.Errorf("the scenario became\n%s", after)
	}
}

func TestAnEditKeepsAllThatItDoesNotName(t *testing.T) {
	r, v := editor(t)
	want := r.World().Scenario().Groups[0].ConsumerSettings
	want.Handler.GuardKey = "orderId"
	want.Subscribe = append(want.Subscribe, scenario.Subscription{Topic: "stock", Expression: "*"})
	mustEdit(t, v, "handler", room.Edit{Address: "group", Name: "billing", Rule: -1, Field: "guardKey", Value: "orderId"})
	mustEdit(t, v, "subscribe", room.Edit{Address: "group", Name: "billing", Topic: " stock "})
	if got := r.World().Scenario().Groups[0].ConsumerSettings; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestANewRuleGoesBeforeTheOneThatMatchesAll(t *testing.T) {
	r, v := editor(t)
	mustEdit(t, v, "handler", room.Edit{Address: "group", Name: "billing", Action: "add", Value: "a = 1", Then: "hang"})
	rules := r.World().Scenario().Groups[0].Handler.Rules
	if len(rules) != 4 || rules[2].When != "a = 1" || rules[2].Then != "hang" || rules[3].When != "" {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestSendTakesListsAsTheyAreTyped(t *testing.T) {
	r, v := editor(t)
	v.ApplyControl("send", `{"op":"send","properties":"b = 010，a=x=y;","transaction":{"local":"unknown","checks":"unknown， commit"}}`)
	if v.Refusal() != nil {
		t.Fatal(v.Refusal())
	}
	got := string(scenario.FormatCommand(r.Timeline().Recording().Commands[0].Command))
	if !strings.Contains(got, `{"b":"010","a":"x=y"}`) || !strings.Contains(got, `["unknown","commit"]`) {
		t.Errorf("the command is %s", got)
	}
}

func TestARefusedFormNamesNoLine(t *testing.T) {
	_, v := editor(t)
	v.ApplyControl("send", `{"op":"send","count":"many"}`)
	fromControl := v.Refusal()
	v.ApplyCommand(`{"op":"send","count":"many"}`)
	for _, err := range []error{fromControl, v.Refusal()} {
		if err == nil || !strings.HasPrefix(err.Error(), "count must be") {
			t.Errorf("the refusal is %v", err)
		}
	}
}

func TestFormsAndRequestsNameAMistypedCharacter(t *testing.T) {
	r, v := editor(t)
	v.ApplyControl("subscribe", string(must.JSON(room.Edit{ID: "s", Address: "group", Name: "billing", Topic: "orders", Value: "“*”"})))
	if draft := v.ViewModel().Choices[stage.Draft("s")]; !strings.Contains(draft, "curly quote “") {
		t.Errorf("the subscription form got %q", draft)
	}
	v.ApplyControl("send", `{"op":"send","topic":"orders","properties":"region=“east”"}`)
	if err := v.Refusal(); err == nil || !strings.Contains(err.Error(), "curly quote “") {
		t.Errorf("the send form got %v", err)
	}
	answer := shared.NewHub(r).Request(time.Time{}, []byte(`{"op":"add","group":"billing","member":"c1，c2"}`), true).Step(time.Time{})
	if answer.Status != 422 || !strings.Contains(string(answer.Body), "run-together") {
		t.Errorf("the API answered %d %s", answer.Status, answer.Body)
	}
}
