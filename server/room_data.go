package server

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/mqlab/mqlab/web/shared"
)

const (
	dataFile = "rooms.db"
	// dataVersion is that of the buckets below. The records in them have their own.
	dataVersion = "1"
	// lockPatience lets a server that is stopping finish.
	lockPatience = 500 * time.Millisecond
)

var (
	metaBucket, versionKey = []byte("meta"), []byte("version")
	roomsBucket            = []byte("rooms") // a bucket of shared.Records for each room
	savedBucket            = []byte("saved") // when each room was last written
)

// Data is a folder in which rooms outlive the server. Only one process at a time can have it open.
type Data struct{ db *bbolt.DB }

// OpenData makes the folder if need be, and locks it until Close.
func OpenData(dir string) (*Data, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, dataFile)
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockPatience})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s is in use by another mqlab; stop that, or give --data another folder", dir)
	}
	if err == nil {
		if err = db.Update(prepare); err != nil {
			_ = db.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be opened, and is left as it is: %w", path, err)
	}
	return &Data{db}, nil
}

func prepare(tx *bbolt.Tx) error {
	if meta := tx.Bucket(metaBucket); meta != nil {
		if version := meta.Get(versionKey); string(version) != dataVersion {
			return fmt.Errorf("its format is version %q, which needs a newer mqlab", version)
		}
		return nil
	}
	for _, name := range [][]byte{metaBucket, roomsBucket, savedBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(versionKey, []byte(dataVersion))
}

// Close gives up the lock.
func (d *Data) Close() error { return d.db.Close() }

// load returns nil if there is no such room.
func (d *Data) load(name string) (records shared.Records, err error) {
	err = d.db.View(func(tx *bbolt.Tx) error {
		room := tx.Bucket(roomsBucket).Bucket([]byte(name))
		if room == nil {
			return nil
		}
		records = shared.Records{}
		return room.ForEach(func(key, text []byte) error {
			records[string(key)] = bytes.Clone(text)
			return nil
		})
	})
	return records, err
}

// save returns once the batch is on the disk.
func (d *Data) save(name string, batch *shared.Batch) error {
	return d.db.Update(func(tx *bbolt.Tx) error {
		if batch.Replace {
			if err := remove(tx, name); err != nil {
				return err
			}
		}
		room, err := tx.Bucket(roomsBucket).CreateBucketIfNotExists([]byte(name))
		if err != nil {
			return err
		}
		for key, text := range batch.Records {
			if err := room.Put([]byte(key), text); err != nil {
				return err
			}
		}
		return tx.Bucket(savedBucket).Put([]byte(name), time.Now().UTC().AppendFormat(nil, time.RFC3339))
	})
}

func remove(tx *bbolt.Tx, name string) error {
	if err := tx.Bucket(roomsBucket).DeleteBucket([]byte(name)); !errors.Is(err, bolterrors.ErrBucketNotFound) && err != nil {
		return err
	}
	return tx.Bucket(savedBucket).Delete([]byte(name))
}

// prune removes the rooms that have expired, and the oldest past the limit, private ones first.
func (d *Data) prune(inUse func(name string) bool) error {
	var expired []string
	var private, shared [][2]string // the time and the name
	limit := time.Now().Add(-storedRoomTime).UTC().Format(time.RFC3339)
	err := d.db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket(savedBucket).ForEach(func(key, at []byte) error {
			switch name := string(key); {
			case inUse(name):
			case string(at) < limit:
				expired = append(expired, name)
			case sharedIDPattern.MatchString(name):
				shared = append(shared, [2]string{string(at), name})
			default:
				private = append(private, [2]string{string(at), name})
			}
			return nil
		})
	})
	byTime := func(a, b [2]string) int { return cmp.Compare(a[0], b[0]) }
	slices.SortFunc(private, byTime)
	slices.SortFunc(shared, byTime)
	idle := slices.Concat(private, shared)
	for _, room := range idle[:max(0, len(idle)-maxStoredRooms)] {
		expired = append(expired, room[1])
	}
	if err != nil || expired == nil {
		return err
	}
	return d.db.Update(func(tx *bbolt.Tx) (err error) {
		for _, name := range expired {
			err = errors.Join(err, remove(tx, name))
		}
		return err
	})
}
