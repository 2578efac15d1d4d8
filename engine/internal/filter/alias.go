package filter

// Alias pairs the name that a scenario and an event give to a part of a message with RocketMQ's property for it.
type Alias struct{ Field, Property string }

// Aliases let a handler's rule and an expectation use either name. A subscription cannot, because a real broker has no such aliases.
var Aliases = []Alias{{"key", "KEYS"}, {"tag", "TAGS"}, {"msgId", "UNIQ_KEY"}}

// FieldFor returns the event's field that a system property stands for, and any other name as it is.
func FieldFor(name string) string {
	for _, alias := range Aliases {
		if alias.Property == name {
			return alias.Field
		}
	}
	return name
}
