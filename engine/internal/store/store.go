package store

import (
	"cmp"
	"slices"
	"sort"

	"github.com/mqlab/mqlab/engine/internal/message"
)

// Store is one node's log and queues. It outlives the processes that use it, as a disk and its page cache do.
type Store struct {
	log    []*message.Record // by position
	files  []file
	queues Table[Queue]
	used   map[string]int // for QueuesUsed
	end    int64
	weight int64 // of the records kept
	// Flushed is the position up to which the log would survive a power loss.
	Flushed int64
	// visible counts the records at the front of log that have been dispatched, and so can be pulled.
	visible int
}

// file is one file of the commit log: the positions that it covers, and the time of its newest record.
type file struct{ start, end, lastWrite int64 }

// New returns an empty store.
func New() *Store { return &Store{used: map[string]int{}} }

// End is the position after the last record.
func (s *Store) End() int64 { return s.end }

// Records lists what is kept, oldest first.
func (s *Store) Records() []*message.Record { return s.log }

// From lists the records at or after a position.
func (s *Store) From(position int64) []*message.Record {
	return s.log[sort.Search(len(s.log), func(i int) bool { return s.log[i].Position >= position }):]
}

// Beyond is From, and also the record that a position lies within.
func (s *Store) Beyond(position int64) []*message.Record {
	return s.log[sort.Search(len(s.log), func(i int) bool { return s.log[i].End() > position }):]
}

// Before finds the last record that begins before a position, or nil.
func (s *Store) Before(position int64) *message.Record {
	if earlier := len(s.log) - len(s.From(position)); earlier > 0 {
		return s.log[earlier-1]
	}
	return nil
}

// At finds the record at a position.
func (s *Store) At(position int64) *message.Record {
	i, found := slices.BinarySearchFunc(s.log, position, func(r *message.Record, p int64) int { return cmp.Compare(r.Position, p) })
	if !found {
		return nil
	}
	return s.log[i]
}

// Files counts the commit log's files.
func (s *Store) Files() int { return len(s.files) }

// Queue returns a consume queue, which may be empty.
func (s *Store) Queue(topic string, id int) *Queue { return s.queues.Of(topic, id) }

// QueuesUsed is one more than the highest queue id of a topic that was ever written to.
func (s *Store) QueuesUsed(topic string) int { return s.used[topic] }

// DeleteTopic deletes a topic's consume queues. Its records stay in the log until their files expire.
func (s *Store) DeleteTopic(topic string) {
	s.queues.deleteTopic(topic)
	delete(s.used, topic)
}

// Place gives a new record its offset and position. A record is never split between two files, so that each file can be
// read and deleted alone: one that does not fit starts the next file, and the rest of the last stays empty (STORE-1).
func (s *Store) Place(r *message.Record, fileSize int64) {
	r.Size = r.RecordSize()
	r.Offset = s.Queue(r.Topic, r.Queue).End()
	r.Position = s.end
	if n := len(s.files); n > 0 && r.End()+endOfFileMark > s.files[n-1].start+fileSize {
		r.Position = max(s.end, s.files[n-1].start+fileSize)
	}
}

// endOfFileMark is the bytes that each file keeps free, for the mark that tells a reader to go on in the next file.
const endOfFileMark = 8

// Append adds a placed record to the log and to its queue. It cannot be pulled until Dispatch has passed it.
func (s *Store) Append(r *message.Record, fileSize int64) {
	s.AppendUnqueued(r, fileSize)
	queue := s.Queue(r.Topic, r.Queue)
	if len(queue.entries) == 0 {
		s.used[r.Topic] = max(s.used[r.Topic], r.Queue+1)
	}
	queue.add(r)
}

// AppendUnqueued adds a placed record to the log alone, where no consumer will find it.
func (s *Store) AppendUnqueued(r *message.Record, fileSize int64) {
	if n := len(s.files); n == 0 || r.Position >= s.files[n-1].start+fileSize {
		s.files = append(s.files, file{start: r.Position})
	}
	current := &s.files[len(s.files)-1]
	current.end, current.lastWrite = r.End(), r.StoredAt
	s.log, s.end, s.weight = append(s.log, r), r.End(), s.weight+weigh(r)
}

// Dispatch makes the records that end by a position readable, and returns them. RocketMQ writes a record's
// consume-queue entry in a separate step after the append, and a pull finds only what has an entry (STORE-3).
func (s *Store) Dispatch(upTo int64) []*message.Record {
	from := s.visible
	for ; s.visible < len(s.log) && s.log[s.visible].End() <= upTo; s.visible++ {
		r := s.log[s.visible]
		if queue := s.Queue(r.Topic, r.Queue); queue.has(r) {
			queue.max = r.Offset + 1
		}
	}
	return s.log[from:s.visible]
}

// Truncate cuts the log at a position, as a power loss cuts off what was not flushed, and returns what was after it (LOSS-2).
// The queues shrink with the log, so later records get the same positions and offsets as the lost ones had.
func (s *Store) Truncate(position int64) []*message.Record {
	lost := slices.Clone(s.From(position))
	for _, r := range slices.Backward(lost) {
		s.Queue(r.Topic, r.Queue).removeLast(r)
		s.weight -= weigh(r)
	}
	// Clipped, so that a later append cannot overwrite a slice that a reply still holds.
	s.log = slices.Clip(s.log[:len(s.log)-len(lost)])
	s.visible, s.end = min(s.visible, len(s.log)), min(s.end, position)
	s.files = slices.DeleteFunc(s.files, func(f file) bool { return f.start >= position })
	return lost
}

// OldestWrite is the time of the last write to the oldest file, from which that file's age counts. It is false while
// there is only one file, because the file that is being written is never deleted, however old it is (STORE-9).
func (s *Store) OldestWrite() (int64, bool) {
	if len(s.files) < 2 {
		return 0, false
	}
	return s.files[0].lastWrite, true
}

// DeleteOldest deletes the oldest file, and returns the records that their queues lose by it. A file mixes all topics,
// so it goes whole, whether its records were read or not, and each of their queues then begins later (STORE-9).
func (s *Store) DeleteOldest() (expired []*message.Record) {
	deleted := s.log[:len(s.log)-len(s.From(s.files[0].end))]
	for _, r := range deleted {
		if queue := s.Queue(r.Topic, r.Queue); queue.has(r) {
			queue.removeFirst()
			expired = append(expired, r)
		}
		s.weight -= weigh(r)
	}
	s.log, s.files, s.visible = s.log[len(deleted):], s.files[1:], max(0, s.visible-len(deleted))
	return expired
}
