package room

import (
	"encoding/json"
	"strings"

	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/stage"
)

// question is what a viewer has asked of the Why? panel.
type question struct {
	stage.Question
	// outdated reports whether the held answer should go. It is set whenever an answer is held.
	outdated func() bool
}

// askWhy takes a form's {"subject": ...}. An empty one goes back to the message on the stage.
func askWhy(v *Viewer, value string) {
	var form struct {
		Subject string
		Typed   bool
	}
	if json.Unmarshal([]byte(value), &form) == nil {
		v.question.turnTo(strings.TrimSpace(form.Subject), form.Typed)
		v.tab = stage.WhyTab
	}
}

func (q *question) turnTo(subject string, typed bool) {
	q.Subject, q.Held = subject, nil
	if !typed {
		q.Field++
	}
}

// holdAnswer keeps the present answer on show while the viewer seeks to a link of its chain, where it would not be known yet.
// It is let go once the clock is back where it was given, or the recording has changed.
func (v *Viewer) holdAnswer(t *playback.Timeline) {
	if v.question.Held != nil {
		return
	}
	why := v.ViewModel().Why()
	heldAt, revision := t.World().Now(), t.Revision()
	v.question.Held, v.question.HeldAt = &why, heldAt
	v.question.outdated = func() bool {
		return t.Revision() != revision || !t.Seeking() && t.World().Now() >= heldAt
	}
}

func (q *question) catchUp() {
	if q.Held != nil && q.outdated() {
		q.Held = nil
	}
}
