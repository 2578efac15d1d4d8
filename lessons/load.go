package lessons

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/lessons/lesson"
)

const defaultWithin = 10 * time.Minute

func load(files fs.FS, dir, id string) *Source {
	s := &Source{Dir: dir, Lesson: &lesson.Lesson{ID: id}, Prose: map[string]map[string]Passage{}}
	if !s.readPlan(files) {
		return s
	}
	s.validate()
	sound := len(s.Problems) == 0
	s.readScenarios(files)
	for _, lang := range lesson.Languages {
		if text, ok := s.readText(files, lang+".md"); ok && sound {
			s.readProse(lang, text)
		}
	}
	return s
}

func (s *Source) read(files fs.FS, name string) (content []byte, ok bool) {
	file, err := files.Open(path.Join(s.Dir, name))
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, fileBytes+1))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.fail(name, 0, "this file is missing")
	case err != nil:
		s.fail(name, 0, "%v", err)
	case len(content) > fileBytes:
		s.fail(name, 0, "this file passes the limit of %d KiB", fileBytes>>10)
	default:
		return content, true
	}
	return nil, false
}

// failAll reports the mistakes that package scenario has found in a file.
func (s *Source) failAll(file string, err error) {
	mistakes, _ := errors.AsType[scenario.Errors](err)
	for _, e := range mistakes {
		s.fail(file, e.Line, "%s", e.Message)
	}
}

func (s *Source) readPlan(files fs.FS) bool {
	text, ok := s.read(files, PlanFile)
	if !ok {
		return false
	}
	l := s.Lesson
	var err error
	if s.LineOf, err = scenario.Decode(text, l); l.Version > lesson.Version {
		s.fail(PlanFile, s.LineOf("version"), "this lesson is version %d, but this mqlab reads only version %d: use a newer mqlab", l.Version, lesson.Version)
		return false
	}
	if err != nil {
		s.failAll(PlanFile, err)
		return false
	}
	fillDefaults(l)
	return true
}

func fillDefaults(l *lesson.Lesson) {
	l.Version, l.Part = cmp.Or(l.Version, 1), cmp.Or(l.Part, "extra")
	for i := range l.Steps {
		step := &l.Steps[i]
		step.Within = cmp.Or(step.Within, defaultWithin)
		if i == 0 {
			step.Scenario = cmp.Or(step.Scenario, ScenarioFile)
		}
		if step.Show == nil {
			step.Show = l.Show
		}
		if p := step.Predict; p != nil {
			if p.Wait = cmp.Or(p.Wait, step.Within); p.Play == nil {
				p.Play = step.Solution
			}
		}
	}
}

func (s *Source) readScenarios(files fs.FS) {
	s.Lesson.Scenarios = map[string]string{}
	for i, step := range s.Lesson.Steps {
		name := step.Scenario
		if _, seen := s.Lesson.Scenarios[name]; seen || name == "" || i >= mostSteps {
			continue
		}
		if strings.ContainsAny(name, `/\`) || !fs.ValidPath(name) {
			s.failAt(StepPath(i, "scenario"), "scenario must name a file in the lesson's own folder, not %q", name)
			continue
		}
		s.Lesson.Scenarios[name] = s.readScenario(files, name)
	}
}

func (s *Source) readScenario(files fs.FS, name string) string {
	text, ok := s.read(files, name)
	if !ok {
		return ""
	}
	parsed, err := scenario.Parse(text)
	if s.failAll(name, err); err == nil && !utf8.Valid(text) {
		text = scenario.Format(parsed) // a bundle cannot carry UTF-16
	}
	return string(text)
}
