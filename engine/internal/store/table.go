package store

import "maps"

// Table keeps something for each queue. Its zero value is empty.
type Table[T any] struct {
	all map[queueKey]*T
	// recent spares the hashing, since a message asks for its queue about ten times.
	recent [64]struct {
		queueKey
		value *T
	}
}

type queueKey struct {
	topic string
	queue int
}

// Of returns what is kept for a queue, which at first is a zero value.
func (t *Table[T]) Of(topic string, queue int) *T {
	const spread = 11
	recent := &t.recent[uint(queue+spread*len(topic))%uint(len(t.recent))]
	if recent.value != nil && recent.queue == queue && recent.topic == topic {
		return recent.value
	}
	key := queueKey{topic, queue}
	value := t.all[key]
	if value == nil {
		if t.all == nil {
			t.all = map[queueKey]*T{}
		}
		value = new(T)
		t.all[key] = value
	}
	recent.queueKey, recent.value = key, value
	return value
}

func (t *Table[T]) deleteTopic(topic string) {
	maps.DeleteFunc(t.all, func(key queueKey, _ *T) bool { return key.topic == topic })
	clear(t.recent[:])
}
