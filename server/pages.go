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
	"github.com/mqlab/mqlab/server/course"
	"github.com/mqlab/mqlab/web"
	"github.com/mqlab/mqlab/web/site"
)

const sandboxPath = "sandbox/"

// page is a page of the site in one language.
type page struct {
	web.Address
	draw func(web.PageOptions) templ.Component
	// open makes the page's own room. Without it, the page has the sandbox's.
	open func() (*web.Room, error)
	// bundle is what the WASM needs to open a lesson.
	bundle func() ([]byte, error)
}

// allPages is the one list from which both hosts make every page. Nothing is rendered until it is asked for.
func allPages(lessons course.Course) (pages []page) {
	for _, lang := range web.Languages {
		at := func(path string) web.Address { return web.Address{Lang: lang, Path: path} }
		pages = append(pages,
			page{Address: at(""), draw: homePage(lessons, lang), open: openShowcase},
			page{Address: at(sandboxPath), draw: web.Page},
			page{Address: at("glossary/"), draw: site.Glossary},
		)
		for i, source := range lessons {
			rendered := sync.OnceValues(func() (*lesson.Lesson, error) { return lessons.Lesson(i, lang) })
			pages = append(pages, lessonPage(at("lessons/"+source.Lesson.ID+"/"), rendered))
		}
	}
	return pages
}

func openShowcase() (*web.Room, error) { return web.NewRoom(nil) }

func homePage(lessons course.Course, lang string) func(web.PageOptions) templ.Component {
	outline := sync.OnceValues(func() ([]lesson.Lesson, error) { return lessons.Outline(lang) })
	return func(options web.PageOptions) templ.Component {
		return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			entries, err := outline()
			if err != nil {
				return err
			}
			return site.Home(options, entries).Render(ctx, w)
		})
	}
}

func lessonPage(address web.Address, rendered func() (*lesson.Lesson, error)) page {
	p := page{Address: address, draw: web.Page}
	p.open = func() (*web.Room, error) {
		l, err := rendered()
		if err != nil {
			return nil, err
		}
		return web.NewLessonRoom(l)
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
	if p.Lang != web.Languages[0] {
		query.Set("lang", p.Lang)
	}
	if p.open != nil {
		query.Set("page", p.roomName())
	}
	return (&url.URL{RawQuery: query.Encode()}).String()
}

func (p page) render(ctx context.Context, room *web.Room, host web.Host) ([]byte, error) {
	var html bytes.Buffer
	err := p.draw(web.PageOptions{Address: p.Address, Room: room, Host: host}).Render(ctx, &html)
	return html.Bytes(), err
}
