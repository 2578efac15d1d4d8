// Package condition gives the Code tab the engine's reading of a handler rule's `when`. It is not for outside use.
package condition

import (
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/filter"
)

// Condition holds if all the comparisons of any one of its lists hold.
type Condition [][]filter.Comparison

// ForListener returns a rule's condition as a real listener would test it, with RocketMQ's names for the properties.
// It returns nil if the rule is more than plain comparisons, or asks for what only mqlab knows.
// The names of the user properties that are sent win over an alias such as tag, as they do in a handler.
func ForListener(when string, userProperties []string) Condition {
	sql, err := filter.ParseSQL(when, filter.V5)
	if err != nil {
		return nil
	}
	alternatives := sql.Comparisons()
	for _, all := range alternatives {
		for i, c := range all {
			if c.Property == "lag" || c.Property == "orderState" || c.Property == "reconsumeTimes" && c.Text != "" {
				return nil
			}
			if !slices.Contains(userProperties, c.Property) {
				all[i].Property = propertyFor(c.Property)
			}
		}
	}
	return alternatives
}

func propertyFor(name string) string {
	for _, alias := range filter.Aliases {
		if strings.EqualFold(name, alias.Field) || strings.EqualFold(name, alias.Property) {
			return alias.Property
		}
	}
	return name
}
