package web

import (
	"context"
	"fmt"
	"io"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/web/stage"
)

// pictures lets viewers who see the same share one rendering. It is cleared whenever the room may have changed.
type pictures map[pictureKey][]region

// pictureKey is all of a viewerState that reaches the HTML.
type pictureKey struct {
	lang, tab, refusal, choices string
	selected                    int
	audience                    bool
	inquiry                     stage.Question
	past                        *still
}

// drawn is a region's content that is already rendered.
type drawn string

func (d drawn) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, string(d))
	return err
}

// of returns what a viewer sees. Nil pictures share nothing, and neither does a viewer who has used the editor.
func (p pictures) of(v *Viewer) []region {
	s := v.state
	if p == nil || s.editor.Ticket != "" || s.editor.Mistakes != nil {
		return v.regions()
	}
	key := pictureKey{lang: s.lang, tab: s.tab, selected: s.selected, audience: s.audience, inquiry: s.inquiry.Question, past: s.past}
	if s.refusal != nil {
		key.refusal = s.refusal.Error()
	}
	if len(s.choices) > 0 {
		key.choices = string(mustJSON(s.choices))
	}
	if _, known := p[key]; !known {
		if len(p) == maxPictures {
			clear(p)
		}
		regions := v.regions()
		for i, r := range regions {
			regions[i].content = r.draw()
		}
		p[key] = regions
	}
	return p[key]
}

func (r region) draw() drawn {
	if html, done := r.content.(drawn); done {
		return html
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := r.content.Render(context.Background(), html); err != nil {
		panic(fmt.Errorf("render region %s: %w", r.name, err))
	}
	return drawn(html.String())
}
