package store

import (
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/limit"
)

// Weight is what the records kept are reckoned to take of mqlab's memory, in bytes.
func (s *Store) Weight() int64 { return s.weight }

func weigh(r *message.Record) int64 {
	const propertyOverhead = 32
	return int64(r.Size + limit.RecordOverhead + propertyOverhead*len(r.Properties))
}

// Queued says whether a record of the log is in its consume queue, which one of a deleted topic is not.
func (s *Store) Queued(r *message.Record) bool { return s.Queue(r.Topic, r.Queue).has(r) }

// Evict drops the oldest spent records until the store weighs no more than most, and returns them.
// In a queue that clients read, only a run from the front may be spent.
func (s *Store) Evict(most int64, spent func(*message.Record) bool) (evicted []*message.Record) {
	leaving := map[*Queue][]*message.Record{}
	goes := func(r *message.Record) bool {
		queue := s.Queue(r.Topic, r.Queue)
		if !queue.has(r) {
			return true
		}
		// A journal knows where a queue ends only by its last record, so that one stays for as long as any other does.
		marksEnd := r.Offset+1 == queue.end && len(leaving[queue])+1 < len(queue.entries)
		if marksEnd || !spent(r) {
			return false
		}
		leaving[queue] = append(leaving[queue], r)
		return true
	}
	kept := make([]*message.Record, 0, len(s.log))
	for i, r := range s.log {
		if s.weight > most && i < s.visible && goes(r) {
			evicted, s.weight = append(evicted, r), s.weight-weigh(r)
		} else {
			kept = append(kept, r)
		}
	}
	for queue, records := range leaving {
		queue.remove(records)
	}
	s.log, s.visible = kept, s.visible-len(evicted)
	return evicted
}

// BeginQueue makes an empty queue count from an offset, as it did before a restart.
func (s *Store) BeginQueue(topic string, id int, offset int64) {
	*s.Queue(topic, id) = Queue{min: offset, max: offset, end: offset}
	s.used[topic] = max(s.used[topic], id+1)
}

// ExtendTo makes the next record go no lower than a position.
func (s *Store) ExtendTo(position int64) { s.end = max(s.end, position) }
