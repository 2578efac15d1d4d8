package store

import (
	"slices"
	"sort"

	"github.com/mqlab/mqlab/engine/internal/message"
)

// Queue is a consume queue: the records of one topic and queue id, numbered from 0.
type Queue struct {
	// entries are in order of offset. Only a system topic has gaps, where Evict took spent records from behind one that waits.
	entries       []*message.Record
	min, max, end int64
}

// Min is the lowest offset still kept.
func (q *Queue) Min() int64 { return q.min }

// Max is the offset after the last record that can be read.
func (q *Queue) Max() int64 { return q.max }

// End is the offset of the next append. It is ahead of Max while a record awaits a synchronous flush.
func (q *Queue) End() int64 { return q.end }

// Between lists the records kept from one offset up to another, exclusive.
func (q *Queue) Between(from, to int64) []*message.Record {
	from, to = max(from, q.min), min(to, q.End())
	if from >= to {
		return nil
	}
	return q.entries[q.index(from):q.index(to)]
}

// index is the place among the entries of the first record at or after an offset from min to end.
func (q *Queue) index(offset int64) int {
	if q.end-q.min == int64(len(q.entries)) {
		return int(offset - q.min)
	}
	return sort.Search(len(q.entries), func(i int) bool { return q.entries[i].Offset >= offset })
}

// Dropped says whether the queue had a record at an offset, and no longer has.
func (q *Queue) Dropped(offset int64) bool {
	return offset < q.end && len(q.Between(offset, offset+1)) == 0
}

// Search finds the first offset stored at or after a time, or Max. A consumer that starts from a timestamp begins there (CONS-7).
func (q *Queue) Search(time int64) int64 {
	readable := q.Between(q.min, q.max)
	return q.min + int64(sort.Search(len(readable), func(i int) bool { return readable[i].StoredAt >= time }))
}

func (q *Queue) add(r *message.Record) {
	isGap := r.Offset > q.end && len(q.entries) > 0 && message.IsInternal(r.Topic)
	// A slave that joins after the master's oldest files have expired gets a queue that does not begin at 0.
	if r.Offset != q.end && !isGap {
		q.entries, q.min, q.max = nil, r.Offset, r.Offset
	}
	q.entries, q.end = append(q.entries, r), r.Offset+1
}

// has is false for a record of a topic that was deleted since, though the log still holds it.
func (q *Queue) has(r *message.Record) bool {
	found := q.Between(r.Offset, r.Offset+1)
	return len(found) == 1 && found[0] == r
}

func (q *Queue) removeLast(r *message.Record) {
	if q.has(r) {
		q.entries, q.end = slices.Clip(q.entries[:len(q.entries)-1]), r.Offset
		q.max = min(q.max, q.end)
	}
}

func (q *Queue) removeFirst() { q.keep(q.entries[1:]) }

// remove takes out some of the entries, given in order. It makes a new array, or the old one would keep them alive.
func (q *Queue) remove(records []*message.Record) {
	kept := make([]*message.Record, 0, len(q.entries)-len(records))
	for _, r := range q.entries {
		if len(records) > 0 && records[0] == r {
			records = records[1:]
		} else {
			kept = append(kept, r)
		}
	}
	q.keep(kept)
}

func (q *Queue) keep(entries []*message.Record) {
	q.entries, q.min = entries, q.end
	if len(entries) > 0 {
		q.min = entries[0].Offset
	}
	q.max = max(q.max, q.min)
}
