package web

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/setting"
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

func editor(t *testing.T) *Viewer {
	t.Helper()
	room, err := NewRoom([]byte(editedScene))
	if err != nil {
		t.Fatal(err)
	}
	return room.NewViewer("en")
}

func mustEdit(t *testing.T, v *Viewer, control string, e edit) {
	t.Helper()
	v.applyControl(time.Time{}, control, string(mustJSON(e)))
	if draft := v.state.choices[stage.Draft(e.ID)]; v.state.refusal != nil || draft != "" {
		t.Fatalf("%+v was refused: %v %s", e, v.state.refusal, draft)
	}
}

func TestEverySettingTakesBackTheTextThatItShows(t *testing.T) {
	v := editor(t)
	before := scenario.Format(v.room.world.Scenario())
	for target, defaults := range map[[2]string]any{
		{"node", "broker-a"}: scenario.DefaultBroker(scenario.RocketMQ53),
		{"topic", "orders"}:  scenario.DefaultTopic(),
		{"node", "shop"}:     scenario.DefaultProducer(),
		{"group", "billing"}: scenario.DefaultConsumer(),
	} {
		for _, field := range setting.Fields(defaults, defaults) {
			mustEdit(t, v, "setting", edit{Address: target[0], Name: target[1], Field: field.Name, Value: field.Value})
		}
	}
	if after := scenario.Format(v.room.world.Scenario()); string(after) != string(before) {
		t.Errorf("the scenario became\n%s", after)
	}
}

func TestAnEditKeepsAllThatItDoesNotName(t *testing.T) {
	v := editor(t)
	want := v.room.world.Scenario().Groups[0].ConsumerSettings
	want.Handler.GuardKey = "orderId"
	want.Subscribe = append(want.Subscribe, scenario.Subscription{Topic: "stock", Expression: "*"})
	mustEdit(t, v, "handler", edit{Address: "group", Name: "billing", Rule: -1, Field: "guardKey", Value: "orderId"})
	mustEdit(t, v, "subscribe", edit{Address: "group", Name: "billing", Topic: " stock "})
	if got := v.room.world.Scenario().Groups[0].ConsumerSettings; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestANewRuleGoesBeforeTheOneThatMatchesAll(t *testing.T) {
	v := editor(t)
	mustEdit(t, v, "handler", edit{Address: "group", Name: "billing", Action: "add", Value: "a = 1", Then: "hang"})
	rules := v.room.world.Scenario().Groups[0].Handler.Rules
	if len(rules) != 4 || rules[2].When != "a = 1" || rules[2].Then != "hang" || rules[3].When != "" {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestSendTakesListsAsTheyAreTyped(t *testing.T) {
	v := editor(t)
	v.applyControl(time.Time{}, "send", `{"op":"send","properties":"b = 010，a=x=y;","transaction":{"local":"unknown","checks":"unknown， commit"}}`)
	if v.state.refusal != nil {
		t.Fatal(v.state.refusal)
	}
	got := string(scenario.FormatCommand(v.room.Recording().Commands[0].Command))
	if !strings.Contains(got, `{"b":"010","a":"x=y"}`) || !strings.Contains(got, `["unknown","commit"]`) {
		t.Errorf("the command is %s", got)
	}
}

func TestARefusedFormNamesNoLine(t *testing.T) {
	v := editor(t)
	v.applyControl(time.Time{}, "send", `{"op":"send","count":"many"}`)
	fromControl := v.state.refusal
	v.applyCommand(time.Time{}, []byte(`{"op":"send","count":"many"}`))
	for _, err := range []error{fromControl, v.state.refusal} {
		if err == nil || !strings.HasPrefix(err.Error(), "count must be") {
			t.Errorf("the refusal is %v", err)
		}
	}
}
