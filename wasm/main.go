//go:build js && wasm

// Command wasm lets JavaScript host rooms; web/static/js/connection/worker.js is its caller.
// It is not for outside use.
package main

import (
	"syscall/js"
	"time"

	"github.com/mqlab/mqlab/web"
)

func main() {
	js.Global().Set("mqlabOpenRoom", function(openRoom))
	select {}
}

// openRoom takes a scenario's bytes (null for the default scene) and a language. It returns a room
// with one viewer, or the text of an error. Times cross as milliseconds since the Unix epoch.
func openRoom(args []js.Value) any {
	var source []byte
	if !args[0].IsNull() {
		source = make([]byte, args[0].Length())
		js.CopyBytesToGo(source, args[0])
	}
	room, err := web.NewRoom(source)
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
