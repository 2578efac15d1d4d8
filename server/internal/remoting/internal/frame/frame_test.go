package frame

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"testing"
)

// FuzzRead holds that whatever is read can be written and read again.
func FuzzRead(f *testing.F) {
	head := Head{Code: 310, Opaque: -7, Flag: Oneway, Remark: "a \"remark\"", Fields: []string{"b", "订单", "i", "KEYS\x01k\x02"}}
	f.Add(append(head.Append(nil, 4), "body"...))
	f.Add([]byte("\x00\x00\x00\x21\x01\x00\x00\x1d\x00\x69\x09\x01\xdf\x00\x00\x00\x07\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x08\x00\x01a\x00\x00\x00\x01b"))
	f.Add([]byte("\x00\x00\x00\x16\x00\x00\x00\x12{\"extFields\":null}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var first, second Frame
		if NewReader(bytes.NewReader(stream)).Read(&first) != nil || len(stream) > MaxHeader/8 {
			return
		}
		head, want := Head{Code: first.Code, Opaque: first.Opaque, Flag: first.Flag, Remark: first.Remark}, map[string]string{}
		for name, value := range first.Fields {
			head.Fields = append(head.Fields, name, value)
			want[string([]rune(name))] = string([]rune(value)) // JSON replaces each byte that is not UTF-8
		}
		if err := NewReader(bytes.NewReader(append(head.Append(nil, len(first.Body)), first.Body...))).Read(&second); err != nil {
			t.Fatal(err)
		}
		if second.Code != first.Code || second.Opaque != first.Opaque || second.Flag != first.Flag || second.Remark != string([]rune(first.Remark)) ||
			len(want) == len(first.Fields) && !maps.Equal(second.Fields, want) || !bytes.Equal(second.Body, first.Body) {
			t.Fatalf("%+v came back as %+v", first, second)
		}
	})
}

var clientHeaders = []string{
	`{"code":310,"extFields":{"a":"shop","i":"KEYS\u0001订单\u0002a\/b\u0001\"\\","f":""},"flag":0,"language":"JAVA","opaque":-2147483648,"serializeTypeCurrentRPC":"JSON","version":479}`,
	`{"code":34,"language":"GO","version":317,"opaque":1,"flag":0,"remark":"","extFields":{}}`,
}

func TestTheClientsHeadersAreCompact(t *testing.T) {
	for _, header := range clientHeaders {
		if !(&Frame{Fields: map[string]string{}}).parseCompact([]byte(header)) {
			t.Error(header)
		}
	}
}

func FuzzCompactJSON(f *testing.F) {
	for _, header := range append(clientHeaders, `{"code":01}`, `{"remark":"\ud800\n"}`, `{"flag":1,}`, `{"extFields":{"a":"b"},"extFields":{"c":"d"}}`) {
		f.Add([]byte(header))
	}
	f.Fuzz(func(t *testing.T, header []byte) {
		got, want := Frame{Fields: map[string]string{}}, Frame{Fields: map[string]string{}}
		if got.parseCompact(header) && (json.Unmarshal(header, &want) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("%s: got %+v, want %+v", header, got, want)
		}
	})
}
