package server

import (
	"bytes"
	"context"
	"iter"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/web"
)

const sandboxPath = "sandbox/"

// pages is the one list from which both hosts make every page, in every language.
// While no page has the path "", each language's home leads to the sandbox.
var pages = []struct {
	path string // below the language's home, such as "lessons/retries/"
	draw func(web.PageOptions) templ.Component
}{
	{sandboxPath, web.Page},
}

// page is an entry of pages in one language.
type page struct {
	web.Address
	draw func(web.PageOptions) templ.Component
}

func allPages() iter.Seq[page] {
	return func(yield func(page) bool) {
		for _, lang := range web.Languages {
			for _, entry := range pages {
				if !yield(page{web.Address{Lang: lang, Path: entry.path}, entry.draw}) {
					return
				}
			}
		}
	}
}

// vacantHomes lists the URLs, from the site's root, of the homes that have no page.
func vacantHomes() []string {
	for _, entry := range pages {
		if entry.path == "" {
			return nil
		}
	}
	var homes []string
	for _, lang := range web.Languages {
		homes = append(homes, web.Address{Lang: lang}.URL())
	}
	return homes
}

func (p page) render(ctx context.Context, room *web.Room, host web.Host) ([]byte, error) {
	var html bytes.Buffer
	err := p.draw(web.PageOptions{Address: p.Address, Room: room, Host: host}).Render(ctx, &html)
	return html.Bytes(), err
}
