// Package sha256 stands in for crypto/sha256 in the WASM. It is not for outside use.
package sha256

// Sum256 only lets templ compile: wasm/slim-modules cuts every way to its callers.
func Sum256([]byte) [32]byte { panic("crypto/sha256 is left out of the WASM") }
