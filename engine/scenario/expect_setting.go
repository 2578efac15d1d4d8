package scenario

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/mqlab/mqlab/engine/internal/decode"
	"github.com/mqlab/mqlab/engine/limit"
)

var (
	timeField = decode.DurationField(subjectTime)
	upField   = decode.Field{Name: "up", Type: reflect.TypeFor[bool]()}
)

// checkableSettings lists a subject's settings that have a single value. A handler's guard counts as its consumer's.
func checkableSettings(subject string) []decode.Field {
	fields := slices.Clone(settingFields[subject])
	switch subject {
	case kindGroup, kindMember:
		fields = append(fields, decode.FieldsOf(reflect.TypeFor[Handler]())...)
	case kindTopic:
		fields = append(fields, decode.Field{Name: queues, Type: reflect.TypeFor[int](), Min: 1, Max: limit.Queues})
	}
	return slices.DeleteFunc(fields, func(f decode.Field) bool {
		kind := f.Type.Kind()
		return kind == reflect.Struct || kind == reflect.Pointer || kind == reflect.Slice && f.Type != reflect.TypeFor[DelayLevels]()
	})
}

// valueCheck reads a comparison with a value of a field. Only numbers and durations have an order.
func (r *reader) valueCheck(n *decode.Node, f decode.Field) Check {
	v := reflect.New(f.Type).Elem()
	operator, operand := cutOperator(n.Text)
	if !v.CanInt() && operator != "=" && operator != "<>" {
		operator, operand = "=", n.Text
	}
	if r.Want(n, decode.Scalar) {
		r.Value(part(n, operand), v, f)
	}
	word, number := figure(v)
	return Check{Tally: f.Name, Operator: operator, Number: number, Word: word}
}

// figure gives a value as a Check holds it.
func figure(v reflect.Value) (word string, number int64) {
	switch {
	case v.Type() == decode.DurationType:
		return decode.DurationText(time.Duration(v.Int())), time.Duration(v.Int()).Milliseconds()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), v.Int()
	}
	return cmp.Or(encode(v.Interface()).Text, "none"), 0
}

// Setting returns the present value of a subject's setting, as a Check holds it. A topic's queues are those written to.
func (s *Scenario) Setting(subject, name, setting string) (word string, number int64, found bool) {
	if setting == queues {
		setting = writeQueues
	}
	for _, settings := range s.settingsOf(subject, name) {
		v := reflect.ValueOf(settings)
		for _, f := range decode.FieldsOf(v.Type()) {
			if f.Name == setting {
				word, number = figure(v.FieldByIndex(f.Index))
				return word, number, true
			}
		}
	}
	return "", 0, false
}

func (s *Scenario) settingsOf(subject, name string) []any {
	i := s.indexOf(subject, name)
	if i < 0 {
		return nil
	}
	switch subject {
	case kindBroker:
		return []any{s.Brokers[i].BrokerSettings}
	case kindTopic:
		return []any{s.Topics[i].TopicSettings}
	case kindProducer:
		return []any{s.Producers[i].ProducerSettings}
	case kindGroup:
		return []any{s.Groups[i].ConsumerSettings, s.Groups[i].Handler}
	}
	for _, g := range s.Groups {
		if j := slices.IndexFunc(g.Members, func(m Member) bool { return m.Name == name }); j >= 0 {
			settings := g.SettingsOf(g.Members[j])
			return []any{settings, settings.Handler}
		}
	}
	return nil
}
