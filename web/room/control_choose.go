package room

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"
)

// Bounds on what a page can make a viewer hold.
const (
	maxChoices     = 64
	maxChoiceBytes = 1024
)

// choose stores what stage.Choose sends. The entry with no name is the prefix to forget.
func choose(v *Viewer, _ time.Time, value string) error {
	var fields map[string]any
	if err := json.Unmarshal([]byte(value), &fields); err != nil {
		return err
	}
	prefix, _ := fields[""].(string)
	delete(fields, "")
	maps.DeleteFunc(v.choices, func(name, _ string) bool { return strings.HasPrefix(name, prefix) })
	for name, field := range fields {
		if text := fmt.Sprint(field); len(v.choices) < maxChoices && len(name)+len(text) <= maxChoiceBytes {
			v.choices[name] = text
		}
	}
	return nil
}
