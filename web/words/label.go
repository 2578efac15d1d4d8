package words

import (
	"slices"
	"strings"
)

// sentenceAreas hold sentences and their parts, not the labels of controls.
var sentenceAreas = []string{"code", "error", "event", "field", "guard", "help", "loss", "packet", "step", "term", "time", "wait"}

// IsLabel reports whether the screen has a label that reads exactly so.
func (c *Catalog) IsLabel(label string) bool {
	for key := range c.texts() {
		if area, _, _ := strings.Cut(key, "."); !slices.Contains(sentenceAreas, area) && c.Text(key) == label {
			return true
		}
	}
	return false
}
