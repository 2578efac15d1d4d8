package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"sync"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/server/internal/course"
	"github.com/mqlab/mqlab/web/lessonmode"
	"github.com/mqlab/mqlab/web/pages"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
)

const sandboxPath = "sandbox/"

// page is a page of the site in one language.
type page struct {
	pages.Address
	draw func(pages.Options) templ.Component
	// open makes the page's own room. Without it, the page has the sandbox's.
	open func() (*room.Room, error)
	// bundle is what the WASM needs to open a lesson.
	bundle func() ([]byte, error)
}

// allPages is the one list from which both hosts make every page. Nothing is rendered until it is asked for.
func allPages(lessons course.Course) (all []page) {
	for _, lang := range pages.Languages {
		at := func(path string) pages.Address { return pages.Address{Lang: lang, Path: path} }
		all = append(all,
			page{Address: at(""), draw: homePage(lessons, lang), open: openShowcase},
			page{Address: at(sandboxPath), draw: pages.Room},
			page{Address: at("glossary/"), draw: pages.Glossary},
		)
		for i, source := range lessons {
			rendered := sync.OnceValues(func() (*lesson.Lesson, error) { return lessons.Lesson(i, lang) })
			all = append(all, lessonPage(at("lessons/"+source.Lesson.ID+"/"), rendered))
		}
	}
	return all
}

func openShowcase() (*room.Room, error) { return sandbox.Open(nil) }

func homePage(lessons course.Course, lang string) func(pages.Options) templ.Component {
	outline := sync.OnceValues(func() ([]lesson.Lesson, error) { return lessons.Outline(lang) })
	return func(options pages.Options) templ.Component {
		return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			entries, err := outline()
			if err != nil {
				return err
			}
			return pages.Home(options, entries).Render(ctx, w)
		})
	}
}

func lessonPage(address pages.Address, rendered func() (*lesson.Lesson, error)) page {
	p := page{Address: address, draw: pages.Room}
	p.open = func() (*room.Room, error) {
		l, err := rendered()
		if err != nil {
			return nil, err
		}
		return lessonmode.Open(l)
	}
	p.bundle = func() ([]byte, error) {
		l, err := rendered()
		if err != nil {
			return nil, err
		}
		return json.Marshal(l)
	}
	return p
}

// roomName tells a visitor's rooms apart. Both languages share the sandbox's; a lesson's holds one language's prose.
func (p page) roomName() string {
	if p.open == nil {
		return ""
	}
	return "/" + p.URL()
}

func (p page) socketQuery() string {
	query := url.Values{}
	if p.Lang != pages.Languages[0] {
		query.Set("lang", p.Lang)
	}
	if p.open != nil {
		query.Set("page", p.roomName())
	}
	return (&url.URL{RawQuery: query.Encode()}).String()
}

func (p page) render(ctx context.Context, room *room.Room, host pages.Host) ([]byte, error) {
	var html bytes.Buffer
	err := p.draw(pages.Options{Address: p.Address, Room: room, Host: host}).Render(ctx, &html)
	return html.Bytes(), err
}
