package words

import (
	"slices"
	"strings"
)

// sentenceAreas hold prose, not the labels of controls.
var sentenceAreas = []string{"error", "event", "help", "step", "term", "wait"}

// IsLabel reports whether the screen has a label that reads exactly so.
func (c *Catalog) IsLabel(label string) bool {
	for key := range c.texts() {
		if area, _, _ := strings.Cut(key, "."); !slices.Contains(sentenceAreas, area) && c.Text(key) == label {
			return true
		}
	}
	return false
}
