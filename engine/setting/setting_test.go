package setting

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
)

func TestFields(t *testing.T) {
	changed := scenario.DefaultBroker(scenario.RocketMQ53)
	changed.MessageDelayLevel = scenario.DelayLevels{90 * time.Second}
	changed.SlaveTimeout, changed.Busy = 500*time.Millisecond, true
	fields := Fields(&changed, scenario.DefaultBroker(scenario.RocketMQ53))
	for _, want := range []Field{
		{Name: "messageDelayLevel", Kind: Text, Value: "90s", Default: "1s 5s 10s 30s 1m 2m 3m 4m 5m 6m 7m 8m 9m 10m 20m 30m 1h 2h"},
		{Name: "slaveTimeout", Kind: Duration, Value: "500ms", Default: "3s"},
		{Name: "busy", Kind: Bool, Value: "true", Default: "false", Own: true},
		{Name: "transactionCheckMax", Kind: Int, Value: "15", Default: "15"},
		{Name: "flushDiskType", Kind: Enum, Enum: []string{"ASYNC_FLUSH", "SYNC_FLUSH"}, Value: "ASYNC_FLUSH", Default: "ASYNC_FLUSH"},
	} {
		if !slices.ContainsFunc(fields, func(f Field) bool { return reflect.DeepEqual(f, want) }) {
			t.Errorf("%+v is not in %+v", want, fields)
		}
	}
}

func TestEveryDefaultCanBeTypedBack(t *testing.T) {
	for _, defaults := range []any{
		scenario.DefaultBroker(scenario.RocketMQ49), scenario.DefaultTopic(), scenario.DefaultProducer(),
		scenario.DefaultConsumer(), scenario.DefaultApp(), scenario.ServiceSettings{},
	} {
		for _, f := range Fields(defaults, defaults) {
			if _, err := scenario.ParseCommand([]byte(`{"op":"set","node":"n","` + f.Name + `":"` + f.Default + `"}`)); err != nil {
				t.Errorf("%s: %v", f.Name, err)
			}
		}
	}
}
