package frame

import (
	"context"
	"fmt"
	"io"

	"github.com/a-h/templ"
)

// Region is a part of the page that is sent whole whenever its HTML changes.
type Region struct {
	Name    string
	Content templ.Component
}

// rendered is a region's content that is HTML already.
type rendered string

func (r rendered) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, string(r))
	return err
}

// Rendered returns the region with its HTML worked out, so that many pages can use it at no further cost.
func (r Region) Rendered() Region { return Region{Name: r.Name, Content: rendered(r.HTML())} }

// HTML renders the region. A view fails only through a bug, so that is a panic, which hosts contain.
func (r Region) HTML() string {
	if html, done := r.Content.(rendered); done {
		return string(html)
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := r.Content.Render(context.Background(), html); err != nil {
		panic(fmt.Errorf("render region %s: %w", r.Name, err))
	}
	return html.String()
}
