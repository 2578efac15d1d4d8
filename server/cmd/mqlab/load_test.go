package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
)

const (
	builtBinary = "../../../bin/mqlab" // by make build
	loadTime    = 10 * time.Second

	latencyTarget  = 100 * time.Millisecond
	megabyteTarget = 300
)

// load is a server process, pages that compress and acknowledge as browsers do, and the latencies that they have seen.
type load struct {
	*testing.B
	process
	ctx context.Context

	mu        sync.Mutex
	latencies []time.Duration
	inflated  map[string][]byte
	frames    int
	bytes     int // as the WebSocket hands them over
}

// loadPage knows that a command has reached it when a frame holds the text that it awaits.
type loadPage struct {
	*load
	socket  *websocket.Conn
	id      int
	awaited []awaited // under load.mu
}

type awaited struct {
	text  []byte
	since time.Time
}

func startLoad(b *testing.B, args ...string) *load {
	ctx, cancel := context.WithTimeout(b.Context(), 2*time.Minute)
	b.Cleanup(cancel)
	return &load{B: b, process: startProcess(b, builtBinary, args...), ctx: ctx, inflated: map[string][]byte{}}
}

func (l *load) open(room sharedRoom, lang string) *loadPage {
	options := &websocket.DialOptions{CompressionMode: websocket.CompressionNoContextTakeover}
	if room.Token != "" {
		options.Subprotocols = []string{"mqlab", room.Token}
	}
	socket, _, err := websocket.Dial(l.ctx, l.url+"api/rooms/"+room.Room+"/socket?lang="+lang+"&viewer="+rand.Text(), options) //nolint:bodyclose // Dial owns the body
	if err != nil {
		l.Fatal(err)
	}
	socket.SetReadLimit(-1)
	l.Cleanup(func() { _ = socket.CloseNow() })
	p := &loadPage{load: l, socket: socket}
	p.write(`{"hello":{}}`)
	go p.read()
	return p
}

// write ignores errors: a page that is cut off sees no more commands, which fails the benchmark.
func (p *loadPage) write(message string) {
	_ = p.socket.Write(p.ctx, websocket.MessageText, []byte(message))
}

func (p *loadPage) act(format string, args ...any) {
	p.id++
	p.write(fmt.Sprintf(`{"id":%d,%s}`, p.id, fmt.Sprintf(format, args...)))
}

func (p *loadPage) await(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaited = append(p.awaited, awaited{fmt.Appendf(nil, format, args...), time.Now()})
}

func (p *loadPage) read() {
	var frame bytes.Buffer
	for number := 1; ; {
		kind, reader, err := p.socket.Reader(p.ctx)
		if err == nil {
			frame.Reset()
			_, err = frame.ReadFrom(reader)
		}
		if err != nil {
			return
		}
		if kind == websocket.MessageBinary {
			p.see(frame.Bytes())
			p.write(`{"ack":` + strconv.Itoa(number) + `}`)
			number++
		}
	}
}

// see takes a frame that shows one command to show those before it too.
func (p *loadPage) see(frame []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frames, p.bytes = p.frames+1, p.bytes+len(frame)
	header, html, _ := bytes.Cut(frame, []byte("\n"))
	html = p.inflate(html)
	for i, last := range slices.Backward(p.awaited) {
		if bytes.Contains(header, last.text) || bytes.Contains(html, last.text) {
			for _, a := range p.awaited[:i+1] {
				p.latencies = append(p.latencies, time.Since(a.since))
			}
			p.awaited = p.awaited[i+1:]
			return
		}
	}
}

// inflate unpacks an audience's HTML once for all its pages, which in a hall would each have a processor of their own.
func (l *load) inflate(html []byte) []byte {
	if !bytes.HasPrefix(html, []byte{0x1f, 0x8b}) {
		return html
	}
	if l.inflated[string(html)] == nil {
		if reader, err := gzip.NewReader(bytes.NewReader(html)); err == nil {
			l.inflated[string(html)], _ = io.ReadAll(reader)
		}
	}
	return l.inflated[string(html)]
}

func (l *load) report(commandsAwaited int) {
	time.Sleep(2 * time.Second)
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", l.Process.Pid))
	l.kill()
	l.mu.Lock()
	defer l.mu.Unlock()
	var megabytes float64 // measured on Linux only
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); peak != nil {
		kB, _ := strconv.Atoi(string(peak[1]))
		megabytes = float64(kB) / 1024
		l.ReportMetric(megabytes, "peak-MB")
	}
	cpu := l.ProcessState.UserTime() + l.ProcessState.SystemTime()
	l.Logf("%d frames of %d bytes on average took the server %v of CPU and %.0f MB", l.frames, l.bytes/max(1, l.frames), cpu, megabytes)
	if len(l.latencies) != commandsAwaited {
		l.Fatalf("%d of %d commands reached their pages", len(l.latencies), commandsAwaited)
	}
	slices.Sort(l.latencies)
	p50, p99 := l.latencies[len(l.latencies)/2], l.latencies[len(l.latencies)*99/100]
	l.ReportMetric(0, "ns/op")
	l.ReportMetric(p50.Seconds()*1000, "p50-ms")
	l.ReportMetric(p99.Seconds()*1000, "p99-ms")
	if p99 > latencyTarget || megabytes > megabyteTarget {
		l.Errorf("p50 is %v and p99 %v; the targets are a p99 of %v and %d MB", p50, p99, latencyTarget, megabyteTarget)
	}
}

// The presenter sends an order twice a second at 1×. The audience reads two languages, on three tabs of the dock.
func BenchmarkLoadOf500Viewers(b *testing.B) {
	const every = 500 * time.Millisecond
	l := startLoad(b)
	room := l.newRoom(b)
	presenter := l.open(room, "en")
	presenter.act(`"control":"speed","value":"1"`)
	time.Sleep(every)
	audience := make([]*loadPage, 500)
	for i := range audience {
		audience[i] = l.open(sharedRoom{Room: room.Room}, []string{"en", "zh"}[i%2])
		audience[i].act(`"control":"tab","value":%q`, []string{"journey", "why", "events"}[i%3])
	}
	const commands = int(loadTime / every)
	for i := range commands {
		time.Sleep(every)
		for _, page := range audience {
			page.await("load-%03d", i)
		}
		presenter.act(`"command":{"op":"send","topic":"orders","tag":"create","key":"load-%03d"}`, i)
	}
	l.report(commands * len(audience))
}

// playPrivateRooms has each visitor send a payment, which fails and is retried at story pace, every 2 s.
func (l *load) playPrivateRooms(rooms int) {
	const every = 2 * time.Second
	pages := make([]*loadPage, rooms)
	for i := range pages {
		pages[i] = l.open(sharedRoom{Room: rand.Text()}, []string{"en", "zh"}[i%2])
	}
	time.Sleep(time.Second)
	commands, start := rooms*int(loadTime/every), time.Now()
	for i := range commands {
		time.Sleep(time.Until(start.Add(time.Duration(i) * every / time.Duration(rooms))))
		page := pages[i%rooms]
		page.await(`"applied":%d,"whole"`, page.id+1)
		page.act(`"command":{"op":"send","topic":"orders","tag":"pay"}`)
	}
	l.report(commands)
}

func BenchmarkLoadOf200PrivateRooms(b *testing.B) { startLoad(b).playPrivateRooms(200) }

func BenchmarkLoadOf200StoredRooms(b *testing.B) {
	startLoad(b, "--data", b.TempDir()).playPrivateRooms(200)
}

// Each runaway replays a day of traffic, again and again, for as long as the others are measured.
func BenchmarkLoadOf50RoomsBeside4Runaways(b *testing.B) {
	l := startLoad(b)
	for range 4 {
		runaway := l.open(l.newRoom(b), "en")
		runaway.act(`"command":{"op":"send","topic":"orders","tag":"create","count":10000,"every":"8s"}`)
		go func() {
			for to := 86_400_000; l.ctx.Err() == nil; to -= 1000 {
				runaway.act(`"control":"seek","value":"12000"`)
				runaway.act(`"control":"seek","value":"%d"`, to)
				time.Sleep(time.Second)
			}
		}()
	}
	l.playPrivateRooms(50)
}
