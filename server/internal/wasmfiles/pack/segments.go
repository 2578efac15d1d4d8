package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	headerBytes = 8
	dataSection = 11
	i32Const    = 0x41
	end         = 0x0b
)

var errFormat = errors.New("not a module as Go's linker writes it")

// joinData rewrites a module's data as one segment. Go's linker cuts it into up to 100,000 to leave out runs of
// zeros, but zeros gzip to almost nothing and the segments' headers do not. Memory starts with the same bytes.
func joinData(module []byte) ([]byte, error) {
	if len(module) < headerBytes {
		return nil, errFormat
	}
	out, sections := bytes.Clone(module[:headerBytes]), bytes.NewBuffer(module[headerBytes:])
	for sections.Len() > 0 {
		id, _ := sections.ReadByte()
		content, err := readVector(sections)
		if err == nil && id == dataSection {
			content, err = joinSegments(bytes.NewBuffer(content))
		}
		if err != nil {
			return nil, err
		}
		out = appendVector(append(out, id), content)
	}
	return out, nil
}

// joinSegments takes active segments of memory 0 at constant addresses, which are never negative.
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

func readVector(from *bytes.Buffer) ([]byte, error) {
	length, err := binary.ReadUvarint(from)
	if err != nil || length > uint64(from.Len()) {
		return nil, errFormat
	}
	return from.Next(int(length)), nil
}

func appendVector(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
