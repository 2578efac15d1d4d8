// Command pack makes a WASM module small and gzips it, so that building needs no tool but Go and make.
// It is not for outside use.
package main

import (
	"io"
	"log"
	"os"

	"github.com/mqlab/mqlab/server/internal/gzipped"
)

func main() {
	data, err := io.ReadAll(os.Stdin)
	if err == nil {
		data, err = joinData(data)
	}
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.Write(gzipped.Bytes(data)); err != nil {
		log.Fatal(err)
	}
}
