package store

import (
	"math"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
)

// The key index's dimensions (STORE-5, STORE-6).
const (
	IndexSlots = 5_000_000
	maxHits    = 64
)

// IndexHash is the hash under which a key of a topic is indexed.
func IndexHash(topic, key string) int32 {
	hash := filter.Hash(topic + "#" + key)
	if hash == math.MinInt32 {
		return 0
	}
	return max(hash, -hash)
}

// IndexKeys lists what a record is indexed by: its msgId and each of its keys.
func IndexKeys(r *message.Record) []string {
	keys := append(strings.Split(r.Properties.Value(message.Keys), " "), r.ID())
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// Lookup returns what the index holds under a hash, newest first, false hits included.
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
