package stage

import (
	"context"
	"io"
	"net/url"
	"strings"

	"github.com/a-h/templ"
)

type namedPiece struct {
	name    string
	content templ.Component
}

// piecesKey holds, in the context of a frame's render, the list to which pieces are handed.
type piecesKey struct{}

// piece makes its children a region inside a region, so that a frame can hold them alone, or leave them out.
// The path must be unique in the page, and hold the data-key of each element between it and the outer region.
func piece(path ...string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		name, content := url.PathEscape(strings.Join(path, ":")), templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		if pieces, framing := ctx.Value(piecesKey{}).(*[]namedPiece); framing {
			*pieces, content = append(*pieces, namedPiece{name, content}), templ.NopComponent
		}
		return pieceOf(name, content).Render(ctx, w)
	})
}

// yieldPieces yields a region with its pieces left empty, and then each of those.
func (s *ViewModel) yieldPieces(name string, content templ.Component, yield func(string, templ.Component) bool) bool {
	var pieces []namedPiece
	html, whole := s.draw(context.WithValue(context.Background(), piecesKey{}, &pieces), name, content)
	if !whole {
		pieces = nil
	}
	if !yield(name, templ.Raw(html)) {
		return false
	}
	for _, p := range pieces {
		if !s.yieldPieces(p.name, p.content, yield) {
			return false
		}
	}
	return true
}
