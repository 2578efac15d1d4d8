// Package filter decides which messages a subscription wants, by tag or by SQL92,
// as RocketMQ does. It is not for outside use.
package filter

import (
	"errors"
	"slices"
	"strings"
)

// Tags is a parsed tag subscription. The zero value subscribes to everything.
type Tags struct {
	selective bool
	list      []string
	byCode    map[int32][]string
}

var errOnlySeparators = errors.New("the subscription has || but no tags: write TagA || TagB, or * for every message")

// ParseTags reads an expression such as "TagA || TagB". Only "" and exactly "*"
// mean every message; blanks alone are valid and match nothing (TAG-1).
func ParseTags(expression string) (Tags, error) {
	if expression == "" || expression == "*" {
		return Tags{}, nil
	}
	if strings.ReplaceAll(expression, "||", "") == "" {
		return Tags{}, errOnlySeparators
	}
	t := Tags{selective: true, byCode: map[int32][]string{}}
	seen := map[string]bool{"": true}
	for part := range strings.SplitSeq(expression, "||") {
		if tag := javaTrim(part); !seen[tag] {
			seen[tag] = true
			t.list = append(t.list, tag)
			code := Hash(tag)
			t.byCode[code] = append(t.byCode[code], tag)
		}
	}
	return t, nil
}

// All reports whether the subscription wants every message.
func (t Tags) All() bool { return !t.selective }

// MatchesCode is the broker's check. It sees only the hash in the consume queue
// entry, so it lets colliding tags through (TAG-2).
func (t Tags) MatchesCode(tagsCode int64) bool {
	return t.All() || t.byCode[int32(tagsCode)] != nil
}

// MatchesText is the client's check. An untagged message has the tag "".
func (t Tags) MatchesText(tag string) bool {
	return t.All() || slices.Contains(t.byCode[Hash(tag)], tag)
}

// List returns the distinct tags in the order written; it is empty for All.
func (t Tags) List() []string { return slices.Clone(t.list) }
