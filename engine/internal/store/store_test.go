package store_test

import (
	"fmt"
	"testing"

	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/store"
)

const fileSize = 1000

// put appends a record of 91 + 8 + 1 = 100 bytes, plus its properties, to a topic whose name is one letter.
func put(s *store.Store, topic string, queue int, properties ...message.Property) *message.Record {
	r := &message.Record{Message: message.Message{Topic: topic, Body: []byte("8 bytes!"), Properties: properties}, Queue: queue}
	r.StoredAt = int64(len(s.Records()))
	s.Place(r, fileSize)
	s.Append(r, fileSize)
	return r
}

// filled is a store with so many readable records in queue 0 of topic A. The nth was stored at n ms.
func filled(records int) *store.Store {
	s := store.New()
	for range records {
		put(s, "A", 0)
	}
	s.Dispatch(s.End())
	return s
}

// want compares values as they print, separated by spaces.
func want(t *testing.T, what, wanted string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != wanted+"\n" {
		t.Errorf("%s: got %swant %s", what, text, wanted)
	}
}

func TestSTORE1_AllTopicsShareOneLogAndEachQueueCountsFromZero(t *testing.T) {
	s := store.New()
	a, b, c, d := put(s, "A", 0), put(s, "B", 0), put(s, "A", 1), put(s, "A", 0)
	want(t, "positions", "0 100 200 300", a.Position, b.Position, c.Position, d.Position)
	want(t, "offsets", "0 0 0 1", a.Offset, b.Offset, c.Offset, d.Offset)
	want(t, "a position names a record only at its start", "true true", s.At(200) == c, s.At(201) == nil)
}

// The tenth record would fill the file exactly, but CommitLog keeps END_FILE_MIN_BLANK_LENGTH = 8 bytes free.
func TestSTORE1_ARecordThatDoesNotFitStartsTheNextFile(t *testing.T) {
	s := filled(9)
	want(t, "files before", "1", s.Files())
	tenth := put(s, "A", 0)
	want(t, "position, offset and files", "1000 9 2", tenth.Position, tenth.Offset, s.Files())
}

func TestSTORE2_ARecordTakes91BytesAndItsBodyTopicAndProperties(t *testing.T) {
	r := put(store.New(), "orders", 0, message.Property{Name: "TAGS", Value: "paid"})
	want(t, "size", fmt.Sprint(91+8+len("orders")+len("TAGS\x01paid\x02")), r.Size)
}

func TestSTORE3_ARecordIsReadableOnlyOnceItIsDispatched(t *testing.T) {
	s := store.New()
	first, second := put(s, "A", 0), put(s, "A", 0)
	queue := s.Queue("A", 0)
	want(t, "max and end", "0 2", queue.Max(), queue.End())
	want(t, "dispatched, and max, short of the second's last byte", "1 1", len(s.Dispatch(second.End()-1)), queue.Max())
	want(t, "nothing is dispatched twice", "0", len(s.Dispatch(first.End())))
	want(t, "the rest", "1 2", len(s.Dispatch(s.End())), queue.Max())
}

func keys(text string) message.Property { return message.Property{Name: message.Keys, Value: text} }

func TestSTORE5_ARecordIsIndexedByItsMsgIdAndEachKeyWithinItsTopic(t *testing.T) {
	s := store.New()
	put(s, "A", 0, keys("red green"), message.Property{Name: message.UniqKey, Value: "ID1"})
	s.Dispatch(s.End())
	hits := func(topic, key string) int { return len(s.Lookup(store.IndexHash(topic, key))) }
	want(t, "found", "1 1 1", hits("A", "red"), hits("A", "green"), hits("A", "ID1"))
	want(t, "not found", "0 0", hits("A", "red green"), hits("B", "red"))
}

func TestSTORE5_TheHashIsTheAbsoluteValueOfJavas(t *testing.T) {
	want(t, "A#b", fmt.Sprint('A'*31*31+'#'*31+'b'), store.IndexHash("A", "b"))
	// By HASH-1, "orders#order-100" hashes to -993942828.
	want(t, "a negative hash", "993942828", store.IndexHash("orders", "order-100"))
}

// "Aa" and "BB" have the same hash (HASH-1).
func TestSTORE6_FalseHitsComeBackAndUseUpThe64(t *testing.T) {
	s := store.New()
	put(s, "A", 0, keys("Aa"))
	for range 63 {
		put(s, "A", 0, keys("BB"))
	}
	oldestHit := func() (int, string) {
		s.Dispatch(s.End())
		hits := s.Lookup(store.IndexHash("A", "Aa"))
		return len(hits), hits[len(hits)-1].Label().Key
	}
	count, key := oldestHit()
	want(t, "with 63 false hits", "64 Aa", count, key)
	put(s, "A", 0, keys("BB"))
	count, key = oldestHit()
	want(t, "with 64", "64 BB", count, key)
}

func TestSTORE9_FilesGoWholeAndTheNewestStays(t *testing.T) {
	s := filled(11) // nine fit a file
	lastWrite, deletable := s.OldestWrite()
	want(t, "the first file's last write", "8 true", lastWrite, deletable)
	queue := s.Queue("A", 0)
	want(t, "expired, min and max", "9 9 11", len(s.DeleteOldest()), queue.Min(), queue.Max())
	_, deletable = s.OldestWrite()
	want(t, "the newest file may go", "false", deletable)
}

func TestLOSS2_OffsetsOfALostTailAreGivenOutAgain(t *testing.T) {
	s := filled(5)
	want(t, "lost, and max", "3 2", len(s.Truncate(200)), s.Queue("A", 0).Max())
	next := put(s, "A", 0)
	want(t, "the next record's position and offset", "200 2", next.Position, next.Offset)
}

func TestCONS7_ASearchByTimeFindsTheFirstRecordAtOrAfterIt(t *testing.T) {
	queue := filled(5).Queue("A", 0)
	want(t, "before, within and after", "0 3 5", queue.Search(-1), queue.Search(3), queue.Search(99))
}

func TestADeletedTopicLeavesItsRecordsInTheLog(t *testing.T) {
	s := filled(2)
	s.DeleteTopic("A")
	again := put(s, "A", 0)
	want(t, "records, and the new one's offset", "3 0", len(s.Records()), again.Offset)
	want(t, "queued", "false true", s.Queued(s.Records()[0]), s.Queued(again))
}

func TestEvictionTakesOnlySpentRecordsAndKeepsTheNumbering(t *testing.T) {
	s := filled(5)
	evicted := s.Evict(0, func(r *message.Record) bool { return r.Offset < 3 })
	want(t, "evicted, min and the next offset", "3 3 5", len(evicted), s.Queue("A", 0).Min(), put(s, "A", 0).Offset)
}
