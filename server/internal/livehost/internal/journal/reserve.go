package journal

// reserveStep is how many zeros are written at a time. Setting the file's length would not do: that takes no room on most disks.
const reserveStep = 256 << 10

var zeros [reserveStep]byte

// Reserve makes sure that so many bytes can be written, beside the changes that await the next Commit.
func (j *Journal) Reserve(bytes int64) error {
	if j.failure != nil {
		return j.failure
	}
	needed := j.size + int64(j.pending.size()) + bytes
	for j.reserved < needed {
		n, err := j.file.WriteAt(zeros[:], j.reserved)
		if j.reserved += int64(n); err != nil && j.reserved < needed {
			return err
		}
	}
	return nil
}
