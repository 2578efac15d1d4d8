// Package http stands in for net/http in the WASM's copy of templ; wasm/slim-modules says why.
// It declares just enough for templ's handlers to compile, and nothing calls them.
// It is not for outside use.
package http

import (
	"context"
	"net/url"
)

const StatusInternalServerError = 500

type (
	Flusher interface{ Flush() }
	Handler interface {
		ServeHTTP(ResponseWriter, *Request)
	}
	ResponseWriter interface {
		Header() url.Values
		Write([]byte) (int, error)
		WriteHeader(status int)
	}
	Request struct {
		URL         *url.URL
		Context     func() context.Context
		WithContext func(context.Context) *Request
	}
)

func Error(ResponseWriter, string, int) { panic("the WASM serves no HTTP") }
