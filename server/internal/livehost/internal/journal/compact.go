package journal

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/mqlab/mqlab/engine/live"
)

// compaction is a draft being written in the background, while the journal goes on growing.
type compaction struct {
	covers int64 // bytes of the journal
	done   chan struct{}
	err    error // once done
}

// compact begins a compaction that is due, or ends one whose draft is written.
func (j *Journal) compact(at Times, source Source) error {
	c := j.compaction
	if c == nil {
		if j.size > j.limit {
			c, state, path := &compaction{covers: j.size, done: make(chan struct{})}, take(source), j.draftPath()
			j.compaction = c
			go func() {
				c.err = state.write(path, at)
				close(c.done)
			}()
		}
		return nil
	}
	select {
	case <-c.done:
	default:
		return nil
	}
	j.compaction = nil
	if c.err != nil || j.completeDraft(io.NewSectionReader(j.file, c.covers, j.size-c.covers)) != nil {
		// The journal itself is whole. On a disk with no room for a second copy, it goes on without.
		j.removeDraft()
		j.limit = j.size + slack
		return nil
	}
	return j.adoptDraft()
}

func (j *Journal) abandonCompaction() {
	if j.compaction != nil {
		<-j.compaction.done
		j.compaction = nil
		j.removeDraft()
	}
}

// snapshot is all that there is to keep. Records never change, so it shares them. It implements live.Journal.
type snapshot struct {
	changes []live.Change
	groups  batch
}

func take(source Source) *snapshot {
	s := new(snapshot)
	source(s)
	return s
}

func (s *snapshot) Change(c live.Change) { s.changes = append(s.changes, c) }

func (s *snapshot) Group(name string, config live.GroupConfig) { s.groups.Group(name, config) }

func (s *snapshot) Subscribers(group string, list []live.Subscriber) {
	s.groups.Subscribers(group, list)
}

// write waits for the disk, or a power loss after the rename could take old records with it.
func (s *snapshot) write(path string, at Times) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	out, b := bufio.NewWriterSize(file, writeBuffer), &s.groups
	_, err = out.WriteString(title)
	for i := 0; i < len(s.changes) && err == nil; i++ {
		if b.Change(s.changes[i]); b.size() > keptBuffer {
			_, err = b.writeTo(out, at)
		}
	}
	if err == nil {
		_, err = b.writeTo(out, at)
	}
	return errors.Join(err, file.Sync(), file.Close())
}
