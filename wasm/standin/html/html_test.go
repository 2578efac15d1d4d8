package html

import (
	standard "html"
	"testing"
)

func TestEscapesAsTheStandardPackageDoes(t *testing.T) {
	for b := range 256 {
		text := "<订单&" + string([]byte{byte(b)}) + `"'>`
		if got, want := EscapeString(text), standard.EscapeString(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
