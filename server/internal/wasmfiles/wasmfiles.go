// Package wasmfiles holds what `make build` adds to the binary for the static export.
// It is not for outside use.
package wasmfiles

import (
	"embed"
	"errors"
)

//go:embed built
var built embed.FS

// Read returns the gzipped WASM module and Go's script that runs it.
func Read() (module, wasmExec []byte, err error) {
	module, moduleErr := built.ReadFile("built/mqlab.wasm.gz")
	wasmExec, execErr := built.ReadFile("built/wasm_exec.js")
	if moduleErr != nil || execErr != nil {
		return nil, nil, errors.New("this binary was built without the WASM that a static site needs; " +
			"run `make build` in a clone, then use bin/mqlab")
	}
	return module, wasmExec, nil
}
