package pages

import (
	"slices"
	"strings"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/web/words"
)

func lessonsOf(course []lesson.Lesson, part string) []lesson.Lesson {
	return slices.DeleteFunc(slices.Clone(course), func(l lesson.Lesson) bool { return l.Part != part })
}

func minutes(lessons []lesson.Lesson) (sum int) {
	for _, l := range lessons {
		sum += l.Minutes
	}
	return sum
}

func stepIDs(l lesson.Lesson) string {
	var ids []string
	for _, step := range l.Steps {
		ids = append(ids, step.ID)
	}
	return strings.Join(ids, " ")
}

type entry struct{ id, name, english, meaning string }

// entries sorts the glossary by its English names, which another language shows beside its own.
func entries(c *words.Catalog) (all []entry) {
	for _, id := range c.Terms() {
		e := entry{id: id}
		e.name, e.meaning = c.Term(id)
		e.english, _ = words.For("en").Term(id)
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b entry) int {
		return strings.Compare(strings.ToLower(a.english), strings.ToLower(b.english))
	})
	return all
}
