package server

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/mqlab/mqlab/server/internal/gzipped"
)

// asset is a response body, compressed when it is first asked for.
type asset struct {
	plain   []byte
	gzipped func() []byte
	etag    string
}

func newAsset(content []byte) asset {
	return asset{
		plain:   content,
		gzipped: sync.OnceValue(func() []byte { return gzipped.Bytes(content) }),
		etag:    fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content)),
	}
}

func assetsOf(files map[string][]byte) map[string]asset {
	assets := map[string]asset{}
	for name, content := range files {
		assets[name] = newAsset(content)
	}
	return assets
}

func serveFrom(assets map[string]asset, w http.ResponseWriter, r *http.Request, name string) {
	file, found := assets[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	// The browser asks each time, so a newer binary on the same port never meets older scripts.
	w.Header().Set("Cache-Control", "no-cache")
	file.serve(w, r, name)
}

func (a asset) serve(w http.ResponseWriter, r *http.Request, name string) {
	body := a.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = a.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("ETag", a.etag)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}
