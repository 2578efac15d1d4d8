package server

import (
	"bytes"
	"compress/gzip"
	"sync"
)

// shortestPacked is the length below which gzip gains nothing.
const shortestPacked = 256

var gzipWriters = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return writer
}}

// pack compresses the HTML of an audience's frame, which socket.js undoes. The WebSocket's own compression
// would work through the same text again for each page.
func pack(html []byte) []byte {
	if len(html) < shortestPacked {
		return html
	}
	var packed bytes.Buffer
	writer := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(writer)
	writer.Reset(&packed)
	_, _ = writer.Write(html) // into memory
	_ = writer.Close()
	return packed.Bytes()
}
