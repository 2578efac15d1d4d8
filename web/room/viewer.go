package room

import (
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/stage"
)

// MaxMessageBytes bounds one message from a page.
const MaxMessageBytes = frame.MaxMessageBytes

// Viewer is one loaded page's link to a Room. It outlives a connection, which is how a command
// that is sent again applies once. A host may drop a Viewer at any time without telling the Room.
type Viewer struct {
	frame.Link
	room  *Room
	cache *Cache // nil if the viewer shares no rendering

	// What this viewer sees differently from the others. All of it is in renderingKey, or rules sharing out.
	lang       string
	inAudience bool
	tab        string
	selected   int   // a message's ordinal, or 0
	refusal    error // of the last command or control
	choices    map[string]string
	question   question
	editor     stage.EditorAnswer
	past       Snapshot // nil while the viewer looks at the present

	run        int      // the run that selected belongs to
	jump       int      // the jump that lastMotion belongs to
	lastMotion event.ID // the last event whose motion was handed over
	copy       pageCopy
	forking    bool
}

// Snapshot is an earlier view of a world that cannot be rewound. One viewer can look at it while the others go on.
type Snapshot interface {
	// Now is its virtual ms.
	Now() int64
	// Describe puts it in place of the present.
	Describe(model *stage.ViewModel)
}

// NewViewer returns a viewer whose first frame is whole.
func (r *Room) NewViewer(lang string) *Viewer {
	return &Viewer{room: r, lang: lang, tab: r.tabToOpen(stage.JourneyTab), run: r.Run(), choices: map[string]string{}}
}

// NewAudienceViewer is NewViewer for a page that does not own the room. Whoever hosts it must hold it to its rights.
func (r *Room) NewAudienceViewer(lang string) *Viewer {
	v := r.NewViewer(lang)
	v.inAudience = true
	return v
}

// Receive takes one message from the page, and ignores one that is malformed or already applied.
// It reports whether the room may have changed, in which case the host calls Tick.
func (v *Viewer) Receive(now time.Time, text []byte) (changed bool) {
	message, fresh := v.Read(text)
	if fresh {
		v.Accept(now, message)
	}
	return fresh
}

// Accept carries out a message that Read has found to be new.
func (v *Viewer) Accept(now time.Time, message frame.Message) {
	if message.Hello != nil {
		v.room.greet(*message.Hello)
		v.copy.greeted = true
		return
	}
	v.Applied = message.ID
	if message.Control != "" {
		v.applyControl(now, message.Control, message.Value)
	} else {
		v.applyCommand(now, message.Command)
	}
}

// Refuse answers such a message with an error instead.
func (v *Viewer) Refuse(message frame.Message, err error) {
	v.Applied = message.ID
	v.refusal = err
}

// Refusal is that of the last command or control, or nil.
func (v *Viewer) Refusal() error { return v.refusal }

// InAudience reports whether the viewer came from NewAudienceViewer.
func (v *Viewer) InAudience() bool { return v.inAudience }

// Lang is the language of the viewer's frames.
func (v *Viewer) Lang() string { return v.lang }

// SetLang changes it.
func (v *Viewer) SetLang(lang string) { v.lang = lang }

// Choose fills in a field of a panel as if the viewer had.
func (v *Viewer) Choose(name, value string) { v.choices[name] = value }

// AnswerEditor shows what became of a text or a file that the viewer sent.
func (v *Viewer) AnswerEditor(answer stage.EditorAnswer) { v.editor = answer }

// LookAt turns the viewer to a snapshot, or back to the present if that is nil.
func (v *Viewer) LookAt(past Snapshot) { v.past = past }

// InPast reports whether the viewer looks at a snapshot.
func (v *Viewer) InPast() bool { return v.past != nil }

// Memory counts the last frame's regions, and the text that the page has had its viewer keep.
func (v *Viewer) Memory() frame.Memory {
	size := len(v.question.Subject) + len(v.editor.Ticket) + len(v.editor.File) + len(v.editor.Draft)
	for name, text := range v.choices {
		size += len(name) + len(text)
	}
	if v.refusal != nil {
		size += len(v.refusal.Error())
	}
	memory := v.Link.Memory()
	memory.Own += int64(size)
	return memory
}

// FreeMemory drops all that Memory counts.
func (v *Viewer) FreeMemory() {
	v.Resume()
	v.choices = map[string]string{}
	v.question = question{}
	v.editor = stage.EditorAnswer{}
	v.refusal = nil
}

// catchUp forgets what belonged to the run before a restart or a jump.
func (v *Viewer) catchUp() {
	v.question.catchUp()
	run, jump := v.room.driver.Counts()
	if v.run != run {
		v.run = run
		v.selected, v.past = 0, nil
		v.tab = v.room.tabToOpen(v.tab)
	}
	if v.jump != jump {
		v.jump, v.lastMotion = jump, 0
	}
}
