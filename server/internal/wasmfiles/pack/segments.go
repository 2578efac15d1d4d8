package main

import (
	"bytes"
	"encoding/binary"
)

// The two instructions that give a segment's address.
const (
	i32Const = 0x41
	end      = 0x0b
)

// joinSegments rewrites a module's data as one segment. Go's linker cuts it into up to 100,000 to leave out runs of
// zeros, but zeros gzip to almost nothing and the segments' headers do not. Memory starts with the same bytes.
// It takes active segments of memory 0 at constant addresses, which are never negative.
func joinSegments(section *bytes.Buffer) ([]byte, error) {
	if _, err := binary.ReadUvarint(section); err != nil {
		return nil, errFormat
	}
	var memory []byte
	for section.Len() > 0 {
		opening := section.Next(2)
		address, err := binary.ReadUvarint(section)
		if err != nil || !bytes.Equal(opening, []byte{0, i32Const}) || !bytes.Equal(section.Next(1), []byte{end}) {
			return nil, errFormat
		}
		data, err := readVector(section)
		if err != nil {
			return nil, err
		}
		memory = append(memory, make([]byte, max(0, int(address)+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return appendVector([]byte{1, 0, i32Const, 0, end}, memory), nil
}
