// Command pack makes a WASM module a smaller download, so that building needs no tool but Go and make.
// It is not for outside use.
//
//	pack FROM TO
//
// If TO ends in .gz, it is gzipped too.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/mqlab/mqlab/server/internal/gzipped"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: pack FROM TO")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(from, to string) error {
	module, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if module, err = rewrite(module); err != nil {
		return err
	}
	if strings.HasSuffix(to, ".gz") {
		module = gzipped.Bytes(module)
	}
	return os.WriteFile(to, module, 0o644)
}
