//go:build js && wasm

// Command worker lets a Cloudflare Durable Object host a shared room; room.js is its caller.
// It is not for outside use.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"github.com/mqlab/mqlab/web"
	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/invite"
	"github.com/mqlab/mqlab/web/words"
)

// host is one room. JavaScript names its guests and requests by numbers of its own.
type host struct {
	id       string
	hall     *web.Hall
	guests   map[int]*web.Guest
	requests map[int]*web.Request
}

// Cloudflare gives an object 128 MB. The room's budget leaves the rest to garbage, frames and JavaScript.
const roomBytes, heapBytes = 40 << 20, 80 << 20

func main() {
	debug.SetMemoryLimit(heapBytes)
	h := &host{guests: map[int]*web.Guest{}, requests: map[int]*web.Request{}}
	calls := map[string]any{"ownerBytes": web.MaxMessageBytes, "audienceBytes": web.MaxAudienceMessageBytes}
	for name, call := range map[string]func([]js.Value) any{
		"loadWords": loadWords, "open": h.open, "page": h.page, "tick": h.tick, "unsaved": h.unsaved,
		"join": h.join, "leave": h.leave, "receive": h.receive, "frame": h.frame,
		"request": h.request, "step": h.step,
	} {
		calls[name] = js.FuncOf(func(_ js.Value, args []js.Value) any { return call(args) })
	}
	js.Global().Set("mqlabHall", calls)
	select {}
}

// must is for what the build or this program has made. room.js contains the panic.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](text js.Value) (value T, err error) {
	err = json.Unmarshal([]byte(text.String()), &value)
	return value, err
}

func loadWords(args []js.Value) any {
	must(0, words.Load([]byte(args[0].String())))
	return nil
}

func (h *host) open(args []js.Value) any {
	h.id = args[0].String()
	h.hall = web.NewSharedHall(must(web.OpenScenes(must(decode[[]web.Scene](args[1])))), h.id)
	h.hall.Room().UseBudget(budget.New(roomBytes).Open()) // a room that does not fit says so on its screen
	records := web.Records{}
	for key, text := range must(decode[map[string]string](args[2])) {
		records[key] = json.RawMessage(text)
	}
	if len(records) > 0 {
		_ = h.hall.Restore(records, args[3].Bool()) // the screen reports it
	}
	return nil
}

func (h *host) page(args []js.Value) any {
	options := must(invite.Page(must(url.Parse(args[0].String())), h.id, args[1].String(), "sandbox/"))
	options.Room = h.hall.Room()
	var html strings.Builder
	must(0, web.Page(options).Render(context.Background(), &html))
	return map[string]any{"html": html.String(), "policy": options.Host.ContentSecurityPolicy()}
}

func (h *host) tick([]js.Value) any {
	if wake := h.hall.Tick(time.Now()); !wake.IsZero() {
		return time.Until(wake).Milliseconds() + 1
	}
	return nil
}

func (h *host) unsaved([]js.Value) any {
	batch := h.hall.Unsaved(time.Now())
	if batch == nil {
		return nil
	}
	records := map[string]any{}
	for key, text := range batch.Records {
		records[key] = string(text)
	}
	return map[string]any{"replace": batch.Replace, "records": records}
}

func (h *host) join(args []js.Value) any {
	guest, err := h.hall.Join(web.Visitor{ID: args[1].String(), Lang: args[2].String(), Owner: args[3].Bool()})
	if err == nil {
		h.guests[args[0].Int()] = guest
	}
	return err == nil
}

func (h *host) leave(args []js.Value) any {
	h.guests[args[0].Int()].Leave(time.Now())
	delete(h.guests, args[0].Int())
	return nil
}

func (h *host) receive(args []js.Value) any {
	return h.guests[args[0].Int()].Receive(time.Now(), []byte(args[1].String()))
}

func (h *host) frame(args []js.Value) any {
	frame, err := h.guests[args[0].Int()].Frame(time.Now())
	switch {
	case errors.Is(err, web.ErrFull):
		return "full"
	case err != nil:
		return "replaced"
	case frame == nil:
		return nil
	}
	array := js.Global().Get("Uint8Array").New(len(frame))
	js.CopyBytesToJS(array, frame)
	return array
}

func (h *host) request(args []js.Value) any {
	h.requests[args[0].Int()] = h.hall.Request(time.Now(), []byte(args[1].String()), args[2].Bool())
	return nil
}

func (h *host) step(args []js.Value) any {
	answer := h.requests[args[0].Int()].Step(time.Now())
	if answer == nil {
		return nil
	}
	delete(h.requests, args[0].Int())
	return map[string]any{"status": answer.Status, "body": string(answer.Body)}
}
