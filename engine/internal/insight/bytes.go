package insight

import (
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/limit"
)

// Bytes estimates the memory taken by the messages that are followed, their stored copies, and the events that are kept.
func (t *Tracker) Bytes() int64 {
	return t.bytes + int64(min(t.last, limit.Events)+event.ID(len(t.milestones)))*limit.EventBytes
}

// reweigh brings a story's share of Bytes up to date.
func (t *Tracker) reweigh(s *story) {
	bytes := limit.MessageBytes + int64(len(s.Key)+len(s.Tag)) + int64(s.spaces)*limit.RowBytes +
		int64(s.copies-s.evicted)*limit.CopyBytes + int64(len(s.readings)+len(s.successes))*limit.ReadingBytes
	if j := s.journal(); j != nil {
		bytes += int64(len(j.steps)) * limit.EventBytes
	}
	t.bytes, s.bytes = t.bytes+bytes-s.bytes, bytes
}

// spacesIn counts the further keys that a key holds, each of which is indexed.
func spacesIn(key string) int32 { return int32(strings.Count(key, " ")) }

// weighInWindow counts an event's text for as long as its page of the window is kept, which may be longer than its message is.
func (t *Tracker) weighInWindow(e *event.Event) {
	page := &t.textIn[pageOf(e.ID)]
	if (e.ID-1)%pageEvents == 0 {
		t.bytes, *page = t.bytes-*page, 0
	}
	text := int64(len(e.Args))
	if e.Kind == event.Sent || e.Message == 0 { // the other events of a message share this text
		text += int64(len(e.Key) + len(e.Tag) + len(e.Detail))
	}
	t.bytes, *page = t.bytes+text, *page+text
}

// DeadLetters counts how often a message has been dead-lettered, by any group.
func (t *Tracker) DeadLetters(ordinal int) int {
	if s := t.find(ordinal); s != nil {
		return int(s.deadLetters)
	}
	return 0
}

// HasCopy says whether a message has a stored copy that has not been evicted.
func (t *Tracker) HasCopy(ordinal int) bool {
	s := t.find(ordinal)
	return s != nil && s.evicted < s.copies
}
