package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.etcd.io/bbolt"
)

// capped returns a program that runs the binary with 2 GB for its data. Past that, Go dies of "out of memory".
func capped(t *testing.T, binary string) string {
	script := filepath.Join(t.TempDir(), "capped")
	if err := os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\nulimit -d 1953125 && exec '%s' \"$@\"\n", binary), 0o700); err != nil {
		t.Fatal(err)
	}
	return script
}

func sendOf(count, bodyBytes int, more string) string {
	return fmt.Sprintf(`{"op":"send","count":%d,"body":"{n}%s"%s}`, count, strings.Repeat("x", bodyBytes), more)
}

const advance = `{"op":"advance","by":"10m"}`

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), `"code":"`+code+`"`) {
		t.Errorf("got %v, want %s", err, code)
	}
}

func (p process) wantDone(t *testing.T, room sharedRoom, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if err := p.give(room, command); err != nil {
			t.Fatalf("%.40s: %v", command, err)
		}
	}
}

// watch opens a presenter's page, which sends some messages and then acknowledges frames. The channel is closed
// when a frame has matched until, and gets the error if the socket ends before that.
func (p process) watch(ctx context.Context, room sharedRoom, until string, messages ...string) <-chan error {
	seen, pattern := make(chan error, 1), regexp.MustCompile(until)
	options := &websocket.DialOptions{}
	if room.Token != "" {
		options.Subprotocols = []string{"mqlab", room.Token}
	}
	socket, _, err := websocket.Dial(ctx, p.url+"api/rooms/"+room.Room+"/socket?lang=en&viewer="+rand.Text(), options) //nolint:bodyclose // Dial owns the body
	if err != nil {
		seen <- err
		return seen
	}
	socket.SetReadLimit(-1)
	write := func(message string) { _ = socket.Write(ctx, websocket.MessageText, []byte(message)) } // the next read fails too
	go func() {
		defer func() { _ = socket.CloseNow() }()
		for i, message := range messages {
			write(fmt.Sprintf(`{"id":%d,%s}`, i+1, message))
		}
		for number, matched := 0, false; ; {
			kind, frame, err := socket.Read(ctx)
			if err != nil {
				if !matched {
					seen <- err
				}
				return
			}
			if !matched && pattern.Match(frame) {
				matched = true
				close(seen)
			}
			if kind == websocket.MessageBinary {
				number++
				write(fmt.Sprintf(`{"ack":%d}`, number))
			}
		}
	}()
	return seen
}

func (p process) peakMemory(t *testing.T) string {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	peak := regexp.MustCompile(`VmHWM:.*`).Find(status)
	if err != nil || peak == nil {
		t.Fatalf("the server has died: %v", err)
	}
	return string(peak)
}

// greedyScene is one of the ways in which a short scenario comes to hold much.
func greedyScene(chance *mathrand.Rand) string {
	members := func(count int) string {
		names := make([]string, count)
		for i := range names {
			names[i] = fmt.Sprint("c", i)
		}
		return strings.Join(names, ", ")
	}
	bodyBytes := 50_000 + chance.IntN(150_000)
	nearlyAll := (400 + chance.IntN(100)) << 20 / bodyBytes
	switch chance.IntN(5) {
	case 0: // just under the limit of a run, at once
		return `{topics: [t], script: [` + sendOf(nearlyAll, bodyBytes, `,"mode":"async"`) + `]}`
	case 1: // past it, a little at a time
		return `{topics: [t], script: [` + sendOf(30_000, bodyBytes, `,"every":"1ms"`) + `]}`
	case 2: // long keys, which events and the index hold too
		return fmt.Sprintf(`{topics: [t], script: [{op: send, count: 200000, every: 1ms, key: "{n}%s"}]}`, strings.Repeat("k", 20_000))
	case 3: // as many held queues as there may be, and a body that each must read
		return `{brokers: [a, b, c, d, e, f, g, h], topics: [{name: t, queues: 64}, {name: u, queues: 64}],
			groups: [{name: g, messageModel: BROADCASTING, subscribe: {t: "*", u: "*"}, members: [` + members(64) + `]}],
			script: [` + sendOf(nearlyAll, bodyBytes, `,"topic":"t","mode":"oneway"`) + `]}`
	}
	return `{topics: [t], script: [` + sendOf(nearlyAll, bodyBytes, `,"mode":"oneway"`) + `],
		groups: [{name: g, subscribe: {t: "*", "%DLQ%g": "*"}, handler: {rules: [{then: dead-letter}]}}]}`
}

func TestNoVisitorKillsAServerWithTwoGigabytes(t *testing.T) {
	binary := capped(t, buildAsFromAFreshClone(t))

	t.Run("one send of 3 GB is refused", func(t *testing.T) {
		p := startProcess(t, binary)
		room := p.newRoom(t)
		wantCode(t, p.give(room, sendOf(30_000, 100_000, "")), "too-many-bytes")
		p.wantDone(t, room, advance, sendOf(30, 100_000, ""), advance)
	})

	t.Run("idle rooms near the limit of a run take turns, and lose nothing", func(t *testing.T) {
		p := startProcess(t, binary)
		var rooms []sharedRoom
		for range 5 {
			room := p.newRoom(t)
			p.wantDone(t, room, `{"op":"add","topic":"unread"}`, sendOf(4500, 100_000, `,"topic":"unread"`), advance)
			rooms = append(rooms, room)
		}
		// Only a room that has its 450 MB again is too full for this.
		wantCode(t, p.give(rooms[0], sendOf(1000, 100_000, `,"topic":"unread"`)), "too-many-bytes")
		t.Log(p.peakMemory(t))
	})

	t.Run("watched rooms that aim at the limits wait, and a small one goes on", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		p, chance := startProcess(t, binary, "--data", t.TempDir()), mathrand.New(mathrand.NewPCG(12, 0))
		small := p.newRoom(t)
		var pages []<-chan error
		for range 14 {
			link, _ := json.Marshal(map[string]any{"version": 1, "scenario": greedyScene(chance), "position": map[string]int{"now": 600_000}})
			open, _ := json.Marshal(string(link))
			pages = append(pages, p.watch(ctx, sharedRoom{Room: rand.Text()}, `is not free for this room`, `"control":"open-link","value":`+string(open), `"control":"pin"`))
		}
		refused := make(chan error, len(pages))
		for _, page := range pages {
			go func() { refused <- <-page }()
		}
		for range len(pages) - 3 { // the others have what memory there is
			if err := <-refused; err != nil && websocket.CloseStatus(err) != websocket.StatusTryAgainLater { // "the server is full"
				t.Fatal(err)
			}
			p.wantDone(t, small, `{"op":"send"}`, `{"op":"advance","by":"1s"}`)
		}
		t.Log(p.peakMemory(t))
	})

	t.Run("many long requests at once are answered or refused", func(t *testing.T) {
		p := startProcess(t, binary)
		room, list := p.newRoom(t), `{"op":"send","batch":[`+strings.Repeat("{},", 80_000)+`{}]}`
		var requests sync.WaitGroup
		for range 50 {
			requests.Go(func() {
				if err := p.give(room, list); err == nil || !regexp.MustCompile(`^(422|503) `).MatchString(err.Error()) {
					t.Errorf("got %.200v", err)
				}
			})
		}
		requests.Wait()
		p.wantDone(t, room, `{"op":"send"}`)
		t.Log(p.peakMemory(t))
	})

	t.Run("a stored room that killed the last release opens, and keeps its record", func(t *testing.T) { testFatalRoom(t, binary) })
}

// The sample was written by a server that then died of it: a send of 30,000 bodies of 100 kB, and an advance.
func testFatalRoom(t *testing.T, binary string) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	packed, err := os.ReadFile("testdata/rooms-v1-fatal.db.gz")
	check(err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(err)
	sample, err := io.ReadAll(reader)
	check(err)
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, "rooms.db"), sample, 0o600))

	room := sharedRoom{Room: "3eb1bd439947eb762998", Token: "0123456789abcdef0123456789abcdef"}
	p := startProcess(t, binary, "--data", dir)
	p.wantDone(t, room, `{"op":"send","key":"after"}`)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(<-p.watch(ctx, room, `refused on replay and skipped(?s:.*)a run holds at most 512 MiB`))
	p.kill()

	db, err := bbolt.Open(filepath.Join(dir, "rooms.db"), 0o600, nil)
	check(err)
	defer db.Close()
	check(db.View(func(tx *bbolt.Tx) error {
		work := string(tx.Bucket([]byte("rooms")).Bucket([]byte(room.Room)).Get([]byte("work")))
		if !strings.Contains(work, `"count":30000`) || !strings.Contains(work, strings.Repeat("x", 100_000)) || !strings.Contains(work, `"after"`) {
			t.Errorf("the stored work is %.300s", work)
		}
		return nil
	}))
}
