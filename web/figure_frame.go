package web

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/engine/view"
	"github.com/mqlab/mqlab/web/figure"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// Picture is the world as it stands, to be drawn.
func (f *Figure) Picture() figure.Picture {
	picture := f.picture
	picture.World = f.room.world.View()
	return picture
}

// Caption is the one on show. A figure that has none narrates as the stage does.
func (f *Figure) Caption() words.Sentence {
	switch {
	case f.shown > 0:
		return figure.Say(&f.view.Captions[f.shown-1], f.picture.Lang())
	case len(f.view.Captions) == 0 && f.room.told.event != nil:
		return f.picture.Narrate(*f.room.told.event)
	}
	return nil
}

// Frame is as Viewer.Frame.
func (f *Figure) Frame() []byte { return f.nextFrame(f.render, nil) }

// render is as Viewer.render. web/static/js/embed/figure.js has the regions' places.
func (f *Figure) render(bool) ([]region, stageState) {
	picture, refusal := f.Picture(), ""
	if f.refusal != nil {
		refusal = "<span>" + figure.Escape(picture.Error(f.refusal)) + "</span>"
	}
	svg, height := picture.Draw()
	caption := f.Caption()
	return []region{
		{"picture", templ.Raw(fmt.Sprintf(`<svg viewBox="0 0 %d %d" width="%[1]d" role="img" aria-label="%[3]s">%s</svg>`,
			picture.Width, height, figure.Escape(picture.World.Title), svg))},
		{"caption", templ.Join(templ.Raw(`<span class="news" data-key="`+figure.Escape(caption.String())+`">`), stage.Sentence(caption), templ.Raw("</span>"))},
		{"controls", templ.Raw(f.controls())},
		{"refusal", templ.Raw(refusal)},
	}, stageState{Run: f.run, Jump: f.room.jump, Clock: f.room.pacer.Clock(), Motions: f.newMotions()}
}

// newMotions gives each flyer the face and the colour that the picture gives its message.
func (f *Figure) newMotions() (motions []stage.Motion) {
	for _, motion := range f.room.told.motions {
		if motion.Event <= f.flown {
			continue
		}
		f.flown = motion.Event
		motion.Label, motion.Tag = figure.Face(view.Message{Ordinal: motion.Message, Key: motion.Key, Tag: motion.Tag})
		if colour := f.picture.KeyColour(motion.Key); colour != "" {
			motion.Tone = "key-" + colour
		}
		motions = append(motions, motion)
	}
	return motions
}

func (f *Figure) controls() string {
	control, label := "play", "stage.play"
	switch {
	case f.playing:
		control, label = "pause", "stage.pause"
	case f.over():
		control, label = "restart", "figure.replay"
	case f.shown > 0 && f.view.Captions[f.shown-1].Pause:
		label = "figure.continue"
	}
	html := fmt.Sprintf(`<button type="button" class="toggle" data-control="%s">%s</button><div class="steps">`, control, f.picture.Text(label))
	for i := range f.view.Captions {
		html += fmt.Sprintf(`<button type="button" data-control="caption" value="%d" aria-label="%s" aria-current="%t"></button>`,
			i, f.picture.Text("figure.step", "n", i+1), i+1 == f.shown)
	}
	return html + `</div>`
}
