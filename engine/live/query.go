package live

import (
	"cmp"
	"slices"
	"sort"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/store"
)

// Queue is the readable records of a consume queue, whose offsets run from Min.
type Queue struct {
	Min     int64
	Records []*Record
}

// Queue returns a consume queue. One that does not exist is empty.
func (b *Broker) Queue(topic string, id int) Queue {
	if id < 0 || id >= b.model.QueuesUsed(topic) {
		return Queue{}
	}
	queue := b.model.Queue(topic, id)
	return Queue{queue.Min(), queue.Between(queue.Min(), queue.Max())}
}

// Max is the offset after the last record.
func (q Queue) Max() int64 { return q.Min + int64(len(q.Records)) }

// Search finds the first offset stored at or after a wall time, or Max.
func (q Queue) Search(wall int64) int64 {
	return q.Min + int64(sort.Search(len(q.Records), func(i int) bool { return q.Records[i].WallTime >= wall }))
}

// WallTimeAt is when the record at an offset was stored, or 0.
func (q Queue) WallTimeAt(offset int64) int64 {
	if offset < q.Min || offset >= q.Max() {
		return 0
	}
	return q.Records[offset-q.Min].WallTime
}

// BoundQueue is the queue that a record is in or, if it is parked, is bound for.
func BoundQueue(r *Record) int {
	if message.IsInternal(r.Topic) {
		return int(r.Properties.Int(message.RealQueue))
	}
	return r.Queue
}

// Record returns the record at a position of the commit log, or nil.
func (b *Broker) Record(position int64) *Record { return b.model.Record(position) }

// Records lists what is kept of a topic, oldest first.
func (b *Broker) Records(topic string) (records []*Record) {
	for id := range b.model.QueuesUsed(topic) {
		records = append(records, b.Queue(topic, id).Records...)
	}
	slices.SortFunc(records, func(x, y *Record) int { return cmp.Compare(x.Position, y.Position) })
	return records
}

// Lookup returns what the key index holds for a key or a msgId, newest first. Clients drop the false hits.
func (b *Broker) Lookup(topic, key string) []*Record {
	return b.model.Lookup(store.IndexHash(topic, key))
}

// Fullness is how much of its memory the broker has used, from 0 to 100.
func (b *Broker) Fullness() int64 { return min(100, 100*b.model.Weight()/b.memory.most) }
