package store

import (
	"slices"
	"sort"

	"github.com/mqlab/mqlab/engine/internal/message"
)

// Queue is a consume queue: the records of one topic and queue id, numbered from 0.
type Queue struct {
	entries  []*message.Record
	min, max int64
}

// Min is the lowest offset still kept.
func (q *Queue) Min() int64 { return q.min }

// Max is the offset after the last record that can be read.
func (q *Queue) Max() int64 { return q.max }

// End is the offset of the next append. It is ahead of Max while a record awaits a synchronous flush.
func (q *Queue) End() int64 { return q.min + int64(len(q.entries)) }

// Between lists the records kept from one offset up to another, exclusive.
func (q *Queue) Between(from, to int64) []*message.Record {
	from, to = max(from, q.min), min(to, q.End())
	if from >= to {
		return nil
	}
	return q.entries[from-q.min : to-q.min]
}

// Search finds the first offset stored at or after a time, or Max.
func (q *Queue) Search(time int64) int64 {
	readable := q.Between(q.min, q.max)
	return q.min + int64(sort.Search(len(readable), func(i int) bool { return readable[i].StoredAt >= time }))
}

func (q *Queue) add(r *message.Record) {
	if r.Offset != q.End() { // a slave that joins after the master's oldest files expired
		q.entries, q.min, q.max = nil, r.Offset, r.Offset
	}
	q.entries = append(q.entries, r)
}

// has is false for a record of a topic that was deleted since, though the log still holds it.
func (q *Queue) has(r *message.Record) bool {
	return q.min <= r.Offset && r.Offset < q.End() && q.entries[r.Offset-q.min] == r
}

func (q *Queue) removeLast(r *message.Record) {
	if q.has(r) {
		q.entries = slices.Clip(q.entries[:len(q.entries)-1])
		q.max = min(q.max, q.End())
	}
}

func (q *Queue) removeFirst() {
	q.entries = q.entries[1:]
	q.min++
	q.max = max(q.max, q.min)
}
