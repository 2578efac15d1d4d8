package stage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/a-h/templ"
)

// A view has a bounded number of rows, but each may repeat a user's long key or filter. So the HTML is bounded too, in bytes.
const (
	partBytes    = 4 << 20 // of a region or a panel; the Scenario tab's text always fits
	pictureBytes = 6 << 20
	// smallPartBytes is allowed even in a picture that is full, so that the tabs and the controls are still there.
	smallPartBytes = 32 << 10
)

var errTooLarge = errors.New("too large to draw")

// boundedBuffer takes no more after a write that would pass its limit.
type boundedBuffer struct {
	html  *bytes.Buffer
	limit int
	over  bool
}

func (b *boundedBuffer) Write(html []byte) (int, error) {
	b.over = b.over || b.html.Len()+len(html) > b.limit
	if b.over {
		return 0, errTooLarge
	}
	return b.html.Write(html)
}

// draw renders a part of the picture. One that is too large gives way to a line that says so, and whole is false.
func (s *ViewModel) draw(ctx context.Context, name string, part templ.Component) (html string, whole bool) {
	before := s.drawn
	buffer := boundedBuffer{html: templ.GetBuffer(), limit: min(partBytes, max(smallPartBytes, pictureBytes-before))}
	defer templ.ReleaseBuffer(buffer.html)
	err := part.Render(ctx, &buffer)
	if buffer.over {
		buffer.html.Reset()
		err = tooLarge(s).Render(ctx, buffer.html)
	}
	if err != nil {
		panic(fmt.Errorf("render %s: %w", name, err))
	}
	s.drawn = before + buffer.html.Len()
	return buffer.html.String(), !buffer.over
}

// bounded is draw for a part that lies inside another, or inside a whole page.
func (s *ViewModel) bounded(name string, part templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		html, _ := s.draw(ctx, name, part)
		_, err := io.WriteString(w, html)
		return err
	})
}
