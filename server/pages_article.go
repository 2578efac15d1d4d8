package server

import (
	"maps"
	"net/http"
	"strings"
	"sync"

	"github.com/mqlab/mqlab/server/article"
	"github.com/mqlab/mqlab/server/internal/wasmfiles"
	"github.com/mqlab/mqlab/web/pages"
)

// routeArticle lets the server show the example article, whose figures run in the browser as they do in the export.
func routeArticle(mux *http.ServeMux) {
	files := sync.OnceValues(func() (map[string]asset, error) {
		site, err := embedFiles(nil, false)
		if module, wasmExec, missing := wasmfiles.Read(); err == nil && missing == nil { // without them, each figure says so
			maps.Copy(site, Site{wasmPath: module, wasmExecPath: wasmExec})
		}
		return assetsOf(site), err
	})
	serve := func(w http.ResponseWriter, r *http.Request) {
		assets, err := files()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		name := r.URL.Path[1:]
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		serveFrom(assets, w, r, name)
	}
	for _, path := range []string{loaderPath, wasmPath, wasmExecPath} {
		mux.HandleFunc("GET /"+path, serve)
	}
	for _, lang := range pages.Languages {
		mux.HandleFunc("GET /"+wordsPath(lang), serve)
		mux.HandleFunc("GET /"+pages.Address{Lang: lang, Path: article.Path}.URL(), serve)
	}
}
