package broker

import "slices"

// HideTopics takes topics out of views and tallies of lag. They are kept and served as before.
func (b *Broker) HideTopics(hides func(topic string) bool) {
	b.shown = slices.DeleteFunc(b.shown, hides)
}

// ShowTopic brings back a topic that was hidden.
func (b *Broker) ShowTopic(name string) {
	if _, exists := b.topics[name]; exists && !slices.Contains(b.shown, name) {
		b.shown = append(b.shown, name)
	}
}
