// Package gzipped compresses bytes in memory. It is not for outside use.
package gzipped

import (
	"bytes"
	"compress/gzip"
)

// Bytes returns data gzipped at the best level.
func Bytes(data []byte) []byte {
	// Neither a valid level nor a write to a buffer can fail.
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}
