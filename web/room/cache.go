package room

import (
	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/must"
	"github.com/mqlab/mqlab/web/stage"
)

// maxRenderings bounds what a Cache holds.
const maxRenderings = 64

// Cache lets viewers who see the same share one rendering, and an audience share the diff from one rendering to the next.
// Its owner clears it whenever the room may have changed.
type Cache struct {
	renderings map[renderingKey][]frame.Region
	diffs      frame.Diffs
}

// renderingKey is all of a Viewer that reaches the HTML.
type renderingKey struct {
	lang, tab, refusal, choices string
	selected                    int
	inAudience                  bool
	question                    stage.Question
	past                        Snapshot
}

// Add has a viewer use the cache.
func (c *Cache) Add(v *Viewer) {
	v.cache = c
	if v.inAudience {
		v.Diffs = &c.diffs
	}
}

// Clear forgets all that was rendered.
func (c *Cache) Clear() {
	c.renderings = nil
	c.diffs.Clear()
}

// Compress has the HTML of an audience's frames compressed, once for all the pages that get the same.
func (c *Cache) Compress(compress func(html []byte) []byte) { c.diffs.Compress = compress }

// regionsOf returns what a viewer sees. A nil cache shares nothing, and neither does a viewer who has used the editor.
func (c *Cache) regionsOf(v *Viewer) []frame.Region {
	if c == nil || v.editor.Ticket != "" || v.editor.Mistakes != nil {
		return v.Regions()
	}
	key := renderingKey{lang: v.lang, tab: v.tab, selected: v.selected, inAudience: v.inAudience, question: v.question.Question, past: v.past}
	if v.refusal != nil {
		key.refusal = v.refusal.Error()
	}
	if len(v.choices) > 0 {
		key.choices = string(must.JSON(v.choices))
	}
	if regions, known := c.renderings[key]; known {
		return regions
	}
	regions := v.Regions()
	for i, region := range regions {
		regions[i] = region.Rendered()
	}
	if c.renderings == nil || len(c.renderings) == maxRenderings {
		c.renderings = map[renderingKey][]frame.Region{}
	}
	c.renderings[key] = regions
	return regions
}
