package insight

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
)

const pageStories = 256

// shelf holds stories by ordinal, in pages so that forgotten ones take no room.
type shelf []*storyPage

type storyPage struct {
	stories [pageStories]*story
	count   int
}

func (t *Tracker) find(ordinal int) *story {
	if at := ordinal / pageStories; ordinal > 0 && at < len(t.stories) && t.stories[at] != nil {
		return t.stories[at].stories[ordinal%pageStories]
	}
	return nil
}

// story finds or begins that of an event's message.
func (t *Tracker) story(e *event.Event) *story {
	s := t.find(e.Message)
	if s == nil {
		s = new(story)
		s.Ordinal, s.Key, s.Tag, s.sentAt = e.Message, e.Key, e.Tag, e.T
		s.topic = cmp.Or(e.OriginTopic, e.Topic) // one that was restored from a journal may begin with a parked copy
		s.fates, s.readings, s.successes = s.firstFate[:0], s.firstReading[:0], s.firstSuccess[:0]
		s.spaces = spacesIn(s.Key)
		t.shelve(s)
	}
	s.msgID = e.MsgID
	return s
}

func (t *Tracker) shelve(s *story) {
	at := s.Ordinal / pageStories
	for len(t.stories) <= at {
		t.stories = append(t.stories, nil)
	}
	if t.stories[at] == nil {
		t.stories[at] = new(storyPage)
	}
	t.stories[at].stories[s.Ordinal%pageStories] = s
	t.stories[at].count++
	s.eachKey(func(key string) {
		k := t.byKey[key]
		if k == nil {
			if k = &s.ownKey; key != s.Key {
				k = new(keyed)
			}
			k.ordinals, k.latest = k.firstOrdinal[:0], k.firstLatest[:0]
			t.byKey[key] = k
		}
		if i, has := slices.BinarySearch(k.ordinals, s.Ordinal); !has {
			k.ordinals = slices.Insert(k.ordinals, i, s.Ordinal)
		}
		if key == s.Key {
			s.keyed = k
		}
	})
}

// Forget is told of each stored copy that a broker drops to bound its memory. A message's story goes with
// its last copy, or later with its journey. Tallies do not change.
func (t *Tracker) Forget(ordinal int) {
	if s := t.find(ordinal); s != nil {
		if s.evicted++; s.journal() != nil {
			s.journal().evicted = true
		}
		if t.reweigh(s); s.evicted == s.copies && !s.inOutbox {
			t.Evicted(ordinal)
		}
		t.dropIfOver(s)
	}
}

func (t *Tracker) dropIfOver(s *story) {
	if s.evicted == 0 || s.evicted < s.copies || s.journal() != nil || t.mayGoOn(s) {
		return
	}
	t.Forgotten(s.Ordinal)
	t.bytes -= s.bytes
	page := &t.stories[s.Ordinal/pageStories]
	(*page).stories[s.Ordinal%pageStories] = nil
	if (*page).count--; (*page).count == 0 {
		*page = nil
	}
	s.eachKey(func(key string) {
		if k := t.byKey[key]; k != nil && k.remove(s.Ordinal) == 0 {
			delete(t.byKey, key)
		}
	})
}

// mayGoOn says whether a client still has the message, so that forgetting it could count it twice.
func (t *Tracker) mayGoOn(s *story) bool {
	return s.inOutbox || slices.ContainsFunc(s.readings, func(r reading) bool { return t.inCall(&r) })
}

// keyed is what is known of one key, for as long as a message has it.
type keyed struct {
	ordinals []int
	latest   []latestSuccess
	// Most keys have one message and one reader.
	firstOrdinal [1]int
	firstLatest  [1]latestSuccess
}

// latestSuccess is the highest ordinal with a key that has succeeded in a topic, for one reader.
type latestSuccess struct {
	topic         string
	group, reader handle
	ordinal       int
}

func (k *keyed) remove(ordinal int) (left int) {
	switch i, has := slices.BinarySearch(k.ordinals, ordinal); {
	case has && i == 0:
		k.ordinals = k.ordinals[1:]
	case has:
		k.ordinals = slices.Delete(k.ordinals, i, i+1)
	}
	return len(k.ordinals)
}

// eachKey visits what a message can be found by. As in RocketMQ, spaces separate several keys.
func (s *story) eachKey(visit func(key string)) {
	if s.Key != "" {
		visit(s.Key)
	}
	if strings.Contains(s.Key, " ") {
		for key := range strings.SplitSeq(s.Key, " ") {
			if key != "" {
				visit(key)
			}
		}
	}
}

// Named lists, in order, the ordinals of the messages that have a key or a msgId. Do not change it.
func (t *Tracker) Named(name string) []int {
	const msgIDLength = 32
	if k := t.byKey[name]; k != nil {
		return k.ordinals
	}
	for _, page := range t.stories {
		for i := 0; page != nil && len(name) >= msgIDLength && i < pageStories; i++ {
			if s := page.stories[i]; s != nil && s.msgID == name {
				return []int{s.Ordinal}
			}
		}
	}
	return nil
}

// SentAt is the time of a message's first event.
func (t *Tracker) SentAt(ordinal int) int64 {
	if s := t.find(ordinal); s != nil {
		return s.sentAt
	}
	return 0
}
