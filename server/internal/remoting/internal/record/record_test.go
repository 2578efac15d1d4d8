package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

var v4, v6 = netip.MustParseAddrPort("127.0.0.1:9876"), netip.MustParseAddrPort("[::1]:9876")

// An entry of a batch, with the flag 7.
const entry = "\x00\x00\x00\x22" + "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x07" + "\x00\x00\x00\x02hi" + "\x00\x0aUNIQ_KEY\x01a"

func batch(properties string, body []byte) live.Message {
	return live.Message{Topic: "orders", Body: body, Properties: ParseProperties(properties), Origin: &live.Origin{BornIP: v6.Addr().AsSlice()}}
}

func TestAMessagesOwnPropertyWinsOverItsBatchs(t *testing.T) {
	messages, err := ParseBatch(batch("UNIQ_KEY\x01batch\x02EMPTY\x01\x02WAIT\x01true", []byte(entry+entry)))
	if err != nil || len(messages) != 2 {
		t.Fatal(messages, err)
	}
	if got := fmt.Sprint(messages[1].Origin.Flag, string(messages[1].Body), messages[1].Properties); got != "7hi[{UNIQ_KEY a} {WAIT true}]" {
		t.Error(got)
	}
}

func TestABatchIsBounded(t *testing.T) {
	for properties, count := range map[string]int{"": MaxBatch + 1, "a\x01" + strings.Repeat("x", 30_000): 1000} {
		if _, err := ParseBatch(batch(properties, bytes.Repeat([]byte(entry), count))); err == nil {
			t.Errorf("%d messages were taken", count)
		}
	}
}

func TestAnIPv6OffsetMsgIDHas56Digits(t *testing.T) {
	if got := OffsetID(v6, 255); got != "00000000000000000000000000000001"+"00002694"+"00000000000000FF" {
		t.Error(got)
	}
}

// FuzzMessages holds that what is parsed of a send, once stored, reads back as a client would read it.
func FuzzMessages(f *testing.F) {
	f.Add("KEYS\x01k\x02TAGS\x01a\x01b\x02\x02", []byte(entry+entry), true)
	f.Add("", []byte(entry[:20]), false)
	f.Fuzz(func(t *testing.T, properties string, body []byte, overV6 bool) {
		sent, store := batch(properties, body), map[bool]netip.AddrPort{false: v4, true: v6}[overV6]
		messages, _ := ParseBatch(sent)
		for _, m := range append(messages, sent) {
			r := &live.Record{Message: m}
			in := frame.Cursor{Rest: Append(nil, r, store)}
			if size := int(binary.BigEndian.Uint32(in.Rest)); size != len(in.Rest) || size != Size(r, store) {
				t.Fatalf("it says that it has %d bytes, and has %d", size, len(in.Rest))
			}
			in.Take(36)
			flag := in.Int32()
			for _, isV6 := range []int{flag & bornHostV6, flag & storeHostV6} {
				in.Take(8 + 8 + 12*min(isV6, 1))
			}
			in.Take(12)
			gotBody, topic := in.Take(in.Int32()), in.Take(int(in.Take(1)[0]))
			got := ParseProperties(string(in.Take(in.Int16())))
			if in.Short || len(in.Rest) > 0 || !bytes.Equal(gotBody, m.Body) || string(topic) != m.Topic || !slices.Equal(got, fitting(m.Properties)) {
				t.Fatalf("%+v came back as %q in %q with %q", m, gotBody, topic, got)
			}
		}
	})
}
