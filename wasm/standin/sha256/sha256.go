// Package sha256 stands in for crypto/sha256 in the WASM. It is not for outside use.
package sha256

// Sum256 lets templ's watch mode compile. That mode is turned on by an environment variable, which a browser lacks.
// wasm/slim-modules takes templ's other callers away.
func Sum256([]byte) [32]byte { panic("crypto/sha256 is left out of the WASM") }
