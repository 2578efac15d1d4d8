package web

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/mqlab/mqlab/web/stage"
)

// inquiry is what a viewer has asked of the Why? panel.
type inquiry struct {
	stage.Question
	// A held answer is true of one recording only.
	edit, commands int
}

var whyControls = map[string]control{
	"why-ask":  always(askWhy),
	"why-seek": seekLink,
}

// askWhy takes a form's {"subject": ...}. An empty one goes back to the message on the stage.
func askWhy(v *Viewer, value string) {
	var form struct {
		Subject string
		Typed   bool
	}
	if json.Unmarshal([]byte(value), &form) == nil {
		v.state.inquiry.turnTo(strings.TrimSpace(form.Subject), form.Typed)
		v.state.tab = stage.WhyTab
	}
}

func (i *inquiry) turnTo(subject string, typed bool) {
	if i.Subject, i.Held = subject, nil; !typed {
		i.Field++
	}
}

// seekLink goes to a link of the chain. It holds the answer, which at that moment would not be known yet.
func seekLink(v *Viewer, _ time.Time, ms string) error {
	r := v.room
	if scene := r.scene(v.state); scene.Question.Held == nil {
		why := scene.Why()
		scene.Question.Held, scene.Question.HeldAt = &why, r.world.Now()
		v.state.inquiry = inquiry{scene.Question, r.edit, len(r.player.Commands())}
	}
	return r.seek(ms)
}

// catchUp lets a held answer go once the clock is back where it was given, or the past has been changed.
func (i *inquiry) catchUp(r *Room) {
	if i.edit != r.edit || i.commands != len(r.player.Commands()) || r.trip == nil && r.world.Now() >= i.HeldAt {
		i.Held = nil
	}
}
