package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	headerBytes = 8
	dataSection = 11
)

var errFormat = errors.New("not a module as Go's linker writes it")

// rewrite returns a module that does the same and gzips better. Only its data section changes.
func rewrite(module []byte) ([]byte, error) {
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
