package message

import (
	"slices"
	"strconv"
)

// System properties.
const (
	Keys            = "KEYS"
	Tags            = "TAGS"
	Wait            = "WAIT"
	UniqKey         = "UNIQ_KEY"
	Delay           = "DELAY"
	RealTopic       = "REAL_TOPIC"
	RealQueue       = "REAL_QID"
	RetryTopic      = "RETRY_TOPIC"
	OriginMessageID = "ORIGIN_MESSAGE_ID"
	TimerDelayMs    = "TIMER_DELAY_MS"
	Transactional   = "TRAN_MSG"
	ProducerGroup   = "PGROUP"
	CheckTimes      = "TRANSACTION_CHECK_TIMES"
	CheckImmunity   = "CHECK_IMMUNITY_TIME_IN_SECONDS"
)

// IsSystemProperty says whether a user property may not have the name (LIMIT-2).
func IsSystemProperty(name string) bool {
	switch name {
	case Keys, Tags, Wait, UniqKey, Delay, RealTopic, RealQueue, RetryTopic, OriginMessageID, Transactional, ProducerGroup,
		TimerDelayMs, "TIMER_DELAY_SEC", "TIMER_DELIVER_MS", "MIN_OFFSET", "MAX_OFFSET", "RECONSUME_TIME", "MAX_RECONSUME_TIMES":
		return true
	}
	return false
}

// Property is a name and its value.
type Property struct{ Name, Value string }

// Properties is a list, because a message has few and their order must not depend on a map's.
type Properties []Property

// Get returns a property and whether it is there.
func (p Properties) Get(name string) (string, bool) {
	for i := range p {
		if p[i].Name == name {
			return p[i].Value, true
		}
	}
	return "", false
}

// Value returns a property, or nothing.
func (p Properties) Value(name string) string {
	value, _ := p.Get(name)
	return value
}

// Int returns a property as a number, or 0.
func (p Properties) Int(name string) int64 {
	value, ok := p.Get(name)
	if !ok {
		return 0
	}
	n, _ := strconv.ParseInt(value, 10, 64)
	return n
}

// With returns a copy in which the property has that value.
func (p Properties) With(name, value string) Properties {
	return append(p.Without(name), Property{name, value})
}

// WithInt is With for a number.
func (p Properties) WithInt(name string, value int64) Properties {
	return p.With(name, strconv.FormatInt(value, 10))
}

// WithDefault is With, unless the property is there already.
func (p Properties) WithDefault(name, value string) Properties {
	if _, ok := p.Get(name); ok {
		return p
	}
	return p.With(name, value)
}

// Without returns a copy that lacks the properties.
func (p Properties) Without(names ...string) Properties {
	kept := make(Properties, 0, len(p)+1)
	for _, property := range p {
		if !slices.Contains(names, property.Name) {
			kept = append(kept, property)
		}
	}
	return kept
}

// Size is the encoded length: each name and value is followed by a separator.
func (p Properties) Size() int {
	size := 0
	for _, property := range p {
		size += len(property.Name) + len(property.Value) + 2
	}
	return size
}
