package words

import (
	"slices"
	"strings"
)

// Terms lists the glossary's ids, sorted. They are the same in every language.
func (c *Catalog) Terms() []string {
	var ids []string
	for key := range c.texts() {
		if id, ok := strings.CutPrefix(key, "term."); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Term returns a glossary entry. An unknown id is its own name, and has no meaning.
func (c *Catalog) Term(id string) (name, meaning string) {
	if !c.Has("term." + id) {
		return id, ""
	}
	name, meaning, _ = strings.Cut(c.Text("term."+id), " | ")
	return name, meaning
}

// Help explains a setting, named as in a scenario, in one line. An unknown one has none.
func (c *Catalog) Help(setting string) string {
	if !c.Has("help." + setting) {
		return ""
	}
	return c.Text("help." + setting)
}
