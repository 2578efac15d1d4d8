package course_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/lessons"
	"github.com/mqlab/mqlab/web/lessonmode"
	"github.com/mqlab/mqlab/web/room"
)

// learner stands for a lesson's page. It knows only the HTML that frames bring, and presses only the buttons in it.
type learner struct {
	t       *testing.T
	room    *room.Room
	viewer  *room.Viewer
	now     time.Time
	presses int
	bar     string // the HTML of the lesson bar
}

// nextFrame lets a tenth of a second pass, and takes the frame that follows.
func (l *learner) nextFrame() {
	l.now = l.now.Add(100 * time.Millisecond)
	l.room.Tick(l.now)
	line, regions, found := bytes.Cut(l.viewer.Frame(), []byte("\n"))
	if !found {
		return
	}
	var header struct {
		Frame   int
		Regions []struct {
			Name   string
			Length int
		}
	}
	if err := json.Unmarshal(line, &header); err != nil {
		l.t.Fatal(err)
	}
	for _, region := range header.Regions {
		if region.Name == "lesson" {
			l.bar = string(regions[:region.Length])
		}
		regions = regions[region.Length:]
	}
	l.viewer.Receive(l.now, fmt.Appendf(nil, `{"ack":%d}`, header.Frame))
}

var (
	buttonTag       = regexp.MustCompile(`<button [^>]*>`)
	attributeInHTML = regexp.MustCompile(` ([a-z-]+)="([^"]*)"`)
)

// attribute is the value of the first attribute of that name.
func attribute(markup, name string) string {
	for _, match := range attributeInHTML.FindAllStringSubmatch(markup, -1) {
		if match[1] == name {
			return html.UnescapeString(match[2])
		}
	}
	return ""
}

// press clicks the first enabled button of a control, and reports whether there is one.
func (l *learner) press(control string) bool {
	for _, tag := range buttonTag.FindAllString(l.bar, -1) {
		if attribute(tag, "data-control") == control && !strings.Contains(tag, " disabled") {
			l.presses++
			l.viewer.Receive(l.now, fmt.Appendf(nil, `{"id":%d,"control":%q,"value":%q}`, l.presses, control, attribute(tag, "value")))
			l.nextFrame()
			return true
		}
	}
	return false
}

// await lets frames come until the bar has an attribute's value, for at most the 15 s that a browser test waits.
func (l *learner) await(name, want string) {
	l.t.Helper()
	for range 150 {
		if attribute(l.bar, name) == want {
			return
		}
		l.nextFrame()
	}
	l.t.Fatalf("at step %s, %s is %q, want %q", attribute(l.bar, "data-step"), name, attribute(l.bar, name), want)
}

func TestShowMeAndSkipAheadFinishEveryLessonInBothLanguages(t *testing.T) {
	for _, source := range must(lessons.Load(lessons.Builtin(), "")) {
		for lang, complete := range map[string]string{"en": "Lesson complete", "zh": "已学完"} {
			t.Run(source.Lesson.ID+"/"+lang, func(t *testing.T) {
				r := must(lessonmode.Open(bundled(source, lang)))
				l := &learner{t: t, room: r, viewer: r.NewViewer(lang), now: time.Unix(1e9, 0)}
				for _, step := range source.Lesson.Steps {
					l.await("data-step", step.ID)
					// A step has no guess if it asks nothing, and no Show me if its question plays by itself.
					l.press("guess")
					l.press("show-me")
					l.press("skip")
					l.await("data-phase", "finished")
					if !l.press("next") {
						t.Fatalf("step %s is finished, and Next cannot be pressed", step.ID)
					}
				}
				l.await("data-phase", "closing")
				if !strings.Contains(l.bar, complete) {
					t.Errorf("the last page does not say %q", complete)
				}
			})
		}
	}
}
