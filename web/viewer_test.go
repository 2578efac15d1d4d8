package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"
)

var viewerTestTime = time.Unix(1_000_000, 0)

func sendWithID(id int) []byte {
	return fmt.Appendf(nil, `{"id":%d,"command":{"op":"send","topic":"orders"}}`, id)
}

func newTransportViewer(t *testing.T) *Viewer {
	t.Helper()
	room, err := NewRoom([]byte("topics: [{name: orders, queues: 4}]"))
	if err != nil {
		t.Fatal(err)
	}
	room.Tick(viewerTestTime)
	return room.NewViewer("en")
}

func takeFrameHeader(t *testing.T, v *Viewer) frameHeader {
	t.Helper()
	line, html, _ := bytes.Cut(v.Frame(), []byte("\n"))
	var header frameHeader
	if err := json.Unmarshal(line, &header); err != nil {
		t.Fatalf("no frame: %v", err)
	}
	length := 0
	for _, r := range header.Regions {
		length += r.Length
	}
	if length != len(html) {
		t.Fatalf("the regions claim %d bytes, and %d follow", length, len(html))
	}
	return header
}

func TestViewerKeepsOneFrameInFlight(t *testing.T) {
	v := newTransportViewer(t)
	takeFrameHeader(t, v)
	v.Receive(viewerTestTime, sendWithID(1))
	v.Receive(viewerTestTime, sendWithID(2))
	v.Receive(viewerTestTime, []byte(`{"ack":7}`))
	if v.Frame() != nil {
		t.Fatal("a second frame came before the first was acknowledged")
	}
	v.Receive(viewerTestTime, []byte(`{"ack":1}`))
	if got := takeFrameHeader(t, v); got.Frame != 2 || got.Applied != 2 || got.Whole {
		t.Errorf("got %+v, want a partial frame 2 that covers both commands", got)
	}
}

func TestViewerFallsSilentUntilItResumes(t *testing.T) {
	v := newTransportViewer(t)
	first := takeFrameHeader(t, v)
	v.Receive(viewerTestTime, []byte(`{"ack":1}`))
	if frame := v.Frame(); frame != nil {
		t.Fatalf("a frame came though nothing changed: %s", frame)
	}
	for range 2 { // the second time, a frame is in flight
		v.Resume()
		if got := takeFrameHeader(t, v); !got.Whole || !slices.Equal(got.Regions, first.Regions) {
			t.Errorf("got %+v, want all of %+v", got, first.Regions)
		}
	}
}

func TestViewerAppliesAnIDOnce(t *testing.T) {
	v := newTransportViewer(t)
	for _, step := range []struct {
		message []byte
		applied bool
	}{
		{sendWithID(1), true},
		{sendWithID(1), false},
		{sendWithID(3), true}, // the page has given up 2
		{sendWithID(2), false},
		{sendWithID(-4), false},
		{[]byte(`{"id":4,`), false},
		{[]byte(`{"command":{"op":"send"}}`), false},
		{append(sendWithID(4), strings.Repeat(" ", MaxMessageBytes)...), false},
		{[]byte(`{"id":4}`), true}, // the room refuses it, and the page must not send it for ever
	} {
		if got := v.Receive(viewerTestTime, step.message); got != step.applied {
			t.Errorf("%.60s: applied is %v", step.message, got)
		}
	}
	if !v.room.NewViewer("en").Receive(viewerTestTime, sendWithID(1)) {
		t.Error("another page's first command was taken for an old one")
	}
}

func TestFrameHoldsOnlyChangedRegionsAsRawHTML(t *testing.T) {
	picture := sentPicture{regions: map[string]string{}}
	regions := []region{{"a", templ.Raw("<p>1</p>")}, {"b", templ.Raw("<p>2</p>")}, {"c", templ.Raw("<p>3</p>")}}
	picture.update(regions)
	regions[0].content, regions[2].content = templ.Raw("<p>订单\n</p>"), templ.Raw("")
	changed, html := picture.update(regions)
	got := encodeFrame(frameHeader{Frame: 2, Applied: 1, Regions: changed, Stage: []byte("{}")}, html)
	want := `{"frame":2,"applied":1,"whole":false,"regions":[{"name":"a","length":14},{"name":"c","length":0}],"stage":{}}` +
		"\n<p>订单\n</p>"
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
