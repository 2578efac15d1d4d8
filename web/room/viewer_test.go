package room_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/roomtest"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
)

var viewerTestTime = time.Unix(1_000_000, 0)

func newTransportRoom(t *testing.T) *room.Room {
	t.Helper()
	r, err := sandbox.Open([]byte("topics: [{name: orders, queues: 4}]"))
	if err != nil {
		t.Fatal(err)
	}
	r.Tick(viewerTestTime)
	return r
}

func takeFrameHeader(t *testing.T, v *room.Viewer) frame.Header {
	t.Helper()
	line, html, _ := bytes.Cut(v.Frame(), []byte("\n"))
	var header frame.Header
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
	v := newTransportRoom(t).NewViewer("en")
	takeFrameHeader(t, v)
	v.Receive(viewerTestTime, roomtest.SendWithID(1))
	v.Receive(viewerTestTime, roomtest.SendWithID(2))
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
	v := newTransportRoom(t).NewViewer("en")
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
	r := newTransportRoom(t)
	v := r.NewViewer("en")
	for _, step := range []struct {
		message []byte
		applied bool
	}{
		{roomtest.SendWithID(1), true},
		{roomtest.SendWithID(1), false},
		{roomtest.SendWithID(3), true}, // the page has given up 2
		{roomtest.SendWithID(2), false},
		{roomtest.SendWithID(-4), false},
		{[]byte(`{"id":4,`), false},
		{[]byte(`{"command":{"op":"send"}}`), false},
		{append(roomtest.SendWithID(4), strings.Repeat(" ", room.MaxMessageBytes)...), false},
		{[]byte(`{"id":4}`), true}, // the room refuses it, and the page must not send it for ever
	} {
		if got := v.Receive(viewerTestTime, step.message); got != step.applied {
			t.Errorf("%.60s: applied is %v", step.message, got)
		}
	}
	if !r.NewViewer("en").Receive(viewerTestTime, roomtest.SendWithID(1)) {
		t.Error("another page's first command was taken for an old one")
	}
}
