// Package html stands in for the standard one in the WASM, without its table of entities. It is not for outside use.
package html

import "strings"

var escaper = strings.NewReplacer(`&`, "&amp;", `'`, "&#39;", `<`, "&lt;", `>`, "&gt;", `"`, "&#34;")

// EscapeString escapes the same five characters as html.EscapeString.
func EscapeString(s string) string { return escaper.Replace(s) }
