package store

import (
	"slices"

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

// Evict drops the oldest records until the store weighs no more than most, and returns them.
// A queue loses only a run from its front, all below the offset that spentTo gives for it.
func (s *Store) Evict(most int64, spentTo func(topic string, queue int) int64) (evicted []*message.Record) {
	spent := map[*Queue]int64{}
	goes := func(r *message.Record) bool {
		queue := s.Queue(r.Topic, r.Queue)
		if !queue.has(r) {
			return true
		}
		if _, known := spent[queue]; !known {
			spent[queue] = spentTo(r.Topic, r.Queue)
		}
		if r.Offset >= spent[queue] {
			return false
		}
		queue.removeFirst()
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
	for queue := range spent {
		queue.entries = slices.Clone(queue.entries) // or the array would keep the evicted alive
	}
	s.log, s.visible = kept, s.visible-len(evicted)
	return evicted
}

// BeginQueue makes an empty queue count from an offset, as it did before a restart.
func (s *Store) BeginQueue(topic string, id int, offset int64) {
	*s.Queue(topic, id) = Queue{min: offset, max: offset}
	s.used[topic] = max(s.used[topic], id+1)
}

// ExtendTo makes the next record go no lower than a position.
func (s *Store) ExtendTo(position int64) { s.end = max(s.end, position) }
