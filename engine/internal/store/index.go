package store

import (
	"math"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
)

const (
	// IndexSlots is the size of the key index's hash table. A key's slot is its hash modulo this number (STORE-5).
	IndexSlots = 5_000_000
	// maxHits is the most that a broker returns for one lookup. False hits count, so they can crowd true ones out (STORE-6).
	maxHits = 64
)

// IndexHash is the hash under which a key of a topic is indexed: the absolute value of Java's hash of "topic#key".
// The lowest int32 has no absolute value, so it becomes 0 (STORE-5).
func IndexHash(topic, key string) int32 {
	hash := filter.Hash(topic + "#" + key)
	if hash == math.MinInt32 {
		return 0
	}
	return max(hash, -hash)
}

// IndexKeys lists what a record is indexed by: its msgId, and each of the keys that spaces separate in KEYS (STORE-5).
func IndexKeys(r *message.Record) []string {
	keys := append(strings.Split(r.Properties.Value(message.Keys), " "), r.ID())
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// Lookup returns what the index holds under a hash, newest first. The index keeps only the hash and not the key,
// so a different key with the same hash comes back too, and it is the client that drops such false hits (STORE-6).
// It walks the log instead of keeping the slots, since lookups are rare and appends are not.
func (s *Store) Lookup(hash int32) []*message.Record {
	var hits []*message.Record
	for i := s.visible - 1; i >= 0 && len(hits) < maxHits; i-- {
		r := s.log[i]
		if slices.ContainsFunc(IndexKeys(r), func(key string) bool { return IndexHash(r.Topic, key) == hash }) {
			hits = append(hits, r)
		}
	}
	return hits
}
