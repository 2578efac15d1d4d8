//go:build js && wasm

// Command wasm lets JavaScript host rooms; web/static/js/connection/worker.js is its caller.
// It is not for outside use.
package main

import (
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/wasm/internal/jswords"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/figuremode"
	"github.com/mqlab/mqlab/web/lessonmode"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/words"
)

// memory is shared by the rooms of one page.
var memory = budget.New(budget.Default)

func main() {
	// Without a limit the collector lets the heap reach twice what is in use, and WASM never gives memory back.
	debug.SetMemoryLimit(budget.Default + 128<<20)
	js.Global().Set("mqlabLoadWords", function(jswords.Load))
	js.Global().Set("mqlabOpenRoom", function(openRoom))
	select {}
}

// screen is what a page talks to: a viewer of a room, or a figure.
type screen interface {
	Receive(now time.Time, message []byte) bool
	Frame() []byte
}

// openRoom takes a scenario's bytes (null for the default scene), a language, whether those bytes are a lesson's
// bundle instead, and whether a scenario with a view is a figure. It returns a room with one viewer,
// or the text of an error. Times cross as milliseconds since the Unix epoch.
func openRoom(args []js.Value) any {
	var source []byte
	if !args[0].IsNull() {
		source = make([]byte, args[0].Length())
		js.CopyBytesToGo(source, args[0])
	}
	lang, open := args[1].String(), sandbox.Open
	if len(args) > 2 && args[2].Truthy() {
		open = openLesson
	}
	r, err := open(source)
	if err != nil {
		return words.For(lang).Error(err)
	}
	if len(args) > 3 && args[3].Truthy() && figuremode.HasView(r) {
		figure := figuremode.New(r, lang)
		return expose(r, figure, figure.Tick)
	}
	return expose(r, r.NewViewer(lang), r.Tick)
}

func expose(r *room.Room, s screen, tick func(time.Time) time.Time) any {
	feed, object := room.Feed{Room: r}, js.ValueOf(map[string]any{})
	account := memory.Open()
	r.UseBudget(account) // a room that does not fit says so on its screen
	var methods []js.Func
	method := func(name string, call func(args []js.Value) any) {
		methods = append(methods, function(call))
		object.Set(name, methods[len(methods)-1])
	}
	method("receive", func(args []js.Value) any { return s.Receive(toTime(args[0]), []byte(args[1].String())) })
	method("tick", func(args []js.Value) any { return fromTime(tick(toTime(args[0]))) })
	method("frame", func([]js.Value) any { return fromBytes(s.Frame()) })
	method("events", func([]js.Value) any { return fromBytes(feed.Next()) })
	method("close", func([]js.Value) any { // until then, the methods keep the world alive
		for _, m := range methods {
			m.Release()
		}
		account.Close()
		return nil
	})
	return object
}

func openLesson(bundle []byte) (*room.Room, error) {
	l, err := lesson.Read(bundle)
	if err != nil {
		return nil, err
	}
	return lessonmode.Open(l)
}

func function(call func(args []js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return call(args) })
}

func toTime(millis js.Value) time.Time {
	return time.UnixMicro(int64(millis.Float() * 1000))
}

func fromTime(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return float64(t.UnixMicro()) / 1000
}

func fromBytes(data []byte) any {
	if data == nil {
		return nil
	}
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
