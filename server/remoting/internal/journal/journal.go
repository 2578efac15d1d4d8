// Package journal keeps a live broker's records, offsets and delays in one file, so that they survive the process.
// Like RocketMQ's ASYNC_FLUSH it writes before a reply and does not wait for the disk.
package journal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/mqlab/mqlab/engine/live"
)

const (
	// slack is how far the file may grow beyond twice its last compacted size.
	slack = 32 << 20
	// mostDrift is how far a skip or a pause may move message time against wall time before that alone is written, in ms.
	mostDrift = 1000
	// retryAfter is the pause after a failed write, in wall ms.
	retryAfter = 1000
	keptBuffer = 1 << 20
)

// Source tells a journal all that there is to keep.
type Source func(to live.Journal)

// Journal implements live.Journal. It is not safe for concurrent use.
type Journal struct {
	path string
	lock *flock.Flock

	file        *os.File
	size, limit int64
	pending     batch
	sealed      []byte
	written     Times

	// stale says that appending will not do: the file must be written anew.
	stale      bool
	failure    error
	compaction *compaction
}

// Open reads what a folder holds, and takes the folder for this process. The first Commit writes the file anew.
func Open(dir string) (*Journal, live.Saved, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, live.Saved{}, err
	}
	j := &Journal{path: filepath.Join(dir, "journal"), lock: flock.New(filepath.Join(dir, "lock")), stale: true}
	if taken, err := j.lock.TryLock(); err != nil {
		return nil, live.Saved{}, err
	} else if !taken {
		return nil, live.Saved{}, fmt.Errorf("another mqlab is using %s", dir)
	}
	saved, err := load(j.path)
	if err != nil {
		return nil, saved, errors.Join(err, j.lock.Unlock())
	}
	return j, saved, nil
}

// Change implements live.Journal.
func (j *Journal) Change(c live.Change) {
	if j.stale = j.stale || c.Kind == live.Shrunk; !j.stale {
		j.pending.Change(c)
	}
}

// Group implements live.Journal.
func (j *Journal) Group(name string, config live.GroupConfig) {
	if !j.stale {
		j.pending.Group(name, config)
	}
}

// Commit writes the changes since the last one. While it fails, the file lacks some; it tries again by itself.
func (j *Journal) Commit(at Times, source Source) error {
	if j.failure != nil && at.Wall < j.written.Wall+retryAfter {
		return j.failure
	}
	if j.stale {
		j.failure = j.rewrite(at, source)
	} else if j.failure = j.append(at); j.failure == nil {
		j.failure = j.compact(at, source)
	}
	if j.stale = j.failure != nil; j.stale {
		j.written = at
	}
	return j.failure
}

func (j *Journal) append(at Times) error {
	drift := at.Now - at.Wall - (j.written.Now - j.written.Wall)
	if len(j.pending.entries) == 0 && max(drift, -drift) < mostDrift {
		return nil
	}
	j.sealed = j.pending.seal(j.sealed[:0], at)
	n, err := j.file.Write(j.sealed)
	j.size, j.written = j.size+int64(n), at
	if cap(j.sealed) > keptBuffer {
		j.sealed, j.pending = nil, batch{}
	}
	return err
}

func (j *Journal) rewrite(at Times, source Source) error {
	j.abandonCompaction()
	j.pending, j.written = batch{}, at
	if err := take(source).write(j.draftPath(), at); err != nil {
		return err
	}
	return j.adoptDraft(io.LimitReader(nil, 0))
}

func (j *Journal) draftPath() string { return j.path + ".new" }

// adoptDraft completes the draft with a tail, and puts it in the journal's place.
func (j *Journal) adoptDraft(tail io.Reader) error {
	draft, err := os.OpenFile(j.draftPath(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(draft, tail)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	_ = j.file.Close() // Windows renames no open file. It is nil at first, or closed after a failure.
	if err := os.Rename(j.draftPath(), j.path); err != nil {
		return err
	}
	if j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_APPEND, 0); err != nil {
		return err
	}
	j.size, err = j.file.Seek(0, io.SeekEnd)
	j.limit = 2*j.size + slack
	return err
}

// Close gives the folder up.
func (j *Journal) Close() error {
	j.abandonCompaction()
	err := j.failure
	if err == nil {
		err = j.file.Sync()
	}
	_ = j.file.Close() // all that it could report, Sync has
	return errors.Join(err, j.lock.Unlock())
}
