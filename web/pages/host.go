// Package pages draws whole documents: the page around a room, a shared room's invitation, home and the glossary.
// The page's WASM does not hold it. It is not for outside use.
package pages

import (
	"strings"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/stage"
)

// Languages are those that every page comes in. The first has its home at the site's root.
var Languages = lesson.Languages

// Address names a page of the site.
type Address struct {
	Lang string // one of Languages
	Path string // below the language's home, such as "sandbox/"
}

// URL is the page's, from the site's root.
func (a Address) URL() string {
	if a.Lang == Languages[0] {
		return a.Path
	}
	return a.Lang + "/" + a.Path
}

// Root is the URL of the site's root, from the page.
func (a Address) Root() string { return strings.Repeat("../", strings.Count(a.URL(), "/")) }

// Socket is the URL of a room's WebSocket, from the page.
func (a Address) Socket(room string) string {
	return a.Root() + "api/rooms/" + room + "/socket?lang=" + a.Lang
}

// twin is the URL of the same page in the other language, from this one.
func (a Address) twin() string {
	other := Address{Lang: Languages[0], Path: a.Path}
	if a.Lang == other.Lang {
		other.Lang = Languages[1]
	}
	return a.Root() + other.URL()
}

// Links lead from the page to the rest of the site.
func (a Address) Links() stage.Links {
	return stage.Links{Home: strings.Repeat("../", strings.Count(a.Path, "/")), Twin: a.twin(), Here: a.Path}
}

// Options say what a page shows and where it is served.
type Options struct {
	Address
	Room *room.Room // drawn as the first picture
	Host Host
}

// firstView is drawn before the page has shown a token, so in a room that takes one it is the audience's.
func (o Options) firstView() *stage.ViewModel {
	newViewer := o.Room.NewViewer
	if o.Host.Sharing.RoomID != "" {
		newViewer = o.Room.NewAudienceViewer
	}
	model := newViewer(o.Lang).ViewModel()
	if o.Host.Sharing.Link != "" { // the room may be a stand-in for one that is not open yet
		model.Timeline.SavedAs = o.Host.Sharing.RoomID
	}
	return model
}

// Links are the address's, with what the host adds to the site.
func (o Options) Links() stage.Links {
	links := o.Address.Links()
	links.Sharing = o.Host.Sharing
	links.Live = o.Host.Live
	return links
}

// Host says where the page finds its room: behind Socket if that is set, and otherwise in a
// Web Worker that runs Wasm. URLs are relative to the page.
type Host struct {
	Socket  string
	Sharing stage.Sharing
	Live    bool // the site has room live

	Wasm      string // the gzipped module
	WasmBytes int    // its size, since a plain file host need not tell
	WasmExec  string // Go's wasm_exec.js
	Scenario  string // empty for the default scene
	Lesson    string // a bundle, in place of Scenario
	Offline   bool   // the site has a service worker
}

// ContentSecurityPolicy allows nothing inline and nothing from another origin.
func (h Host) ContentSecurityPolicy() string {
	scripts := "'self'"
	if h.Socket == "" {
		scripts += " 'wasm-unsafe-eval'"
	}
	return "default-src 'none'; script-src " + scripts + "; style-src 'self'; img-src 'self' data:; " +
		"font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
}
