package server

import (
	"io"

	"github.com/mqlab/mqlab/web/shared"
)

// transit bounds how many long messages are on their way at once, in one direction. Short ones are bounded by the connections.
type transit chan struct{}

// admit refuses at once, with shared.ErrFull, a long message that would have to wait. Otherwise call done once the message is let go.
func (t transit) admit(long bool) (done func(), err error) {
	if !long {
		return func() {}, nil
	}
	select {
	case t <- struct{}{}:
		return func() { <-t }, nil
	default:
		return nil, shared.ErrFull
	}
}

// read reads a message, which the caller has limited, and gives it to use. It calls isLong before it waits for the rest of a long one.
func (t transit) read(from io.Reader, isLong func(), use func(message []byte) error) error {
	message, err := io.ReadAll(io.LimitReader(from, shortMessageBytes+1))
	if err != nil {
		return err
	}
	if len(message) <= shortMessageBytes {
		return use(message)
	}
	done, err := t.admit(true)
	if err != nil {
		return err
	}
	defer done()
	isLong()
	rest, err := io.ReadAll(from)
	if err != nil {
		return err
	}
	return use(append(message, rest...))
}
