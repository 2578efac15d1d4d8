// Package template stands in for html/template in the WASM's copy of templ; wasm/slim-modules says why.
// It is not for outside use.
package template

import "io"

type (
	HTML     string
	Template struct{ Execute func(io.Writer, any) error }
)
