//go:build js && wasm

// Command wasm lets JavaScript host rooms; web/static/js/connection/worker.js is its caller.
// It is not for outside use.
package main

import (
	"syscall/js"
	"time"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web"
)

func main() {
	js.Global().Set("mqlabOpenRoom", function(openRoom))
	select {}
}

// openRoom takes a scenario's bytes (null for the default scene), a language, and whether those bytes are
// a lesson's bundle instead. It returns a room with one viewer,
// or the text of an error. Times cross as milliseconds since the Unix epoch.
func openRoom(args []js.Value) any {
	var source []byte
	if !args[0].IsNull() {
		source = make([]byte, args[0].Length())
		js.CopyBytesToGo(source, args[0])
	}
	open := web.NewRoom
	if len(args) > 2 && args[2].Truthy() {
		open = openLesson
	}
	room, err := open(source)
	if err != nil {
		return err.Error()
	}
	viewer := room.NewViewer(args[1].String())
	return map[string]any{
		"receive": function(func(args []js.Value) any {
			return viewer.Receive(toTime(args[0]), []byte(args[1].String()))
		}),
		"tick":  function(func(args []js.Value) any { return fromTime(room.Tick(toTime(args[0]))) }),
		"frame": function(func([]js.Value) any { return fromBytes(viewer.Frame()) }),
	}
}

func openLesson(bundle []byte) (*web.Room, error) {
	l, err := lesson.Read(bundle)
	if err != nil {
		return nil, err
	}
	return web.NewLessonRoom(l)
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
