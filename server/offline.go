package server

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	serviceWorkerPath   = "sw.js"
	serviceWorkerSource = "js/service-worker.js"
)

// addServiceWorker comes last, since its script lists every file and changes with any of them.
func (s Site) addServiceWorker(script []byte) (err error) {
	var urls []string
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		_, _ = fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(s[name]))
		// Some hosts redirect from index.html, and a browser will not open a page from a stored redirect.
		urls = append(urls, "./"+strings.TrimSuffix(name, "index.html"))
	}
	s[serviceWorkerPath], err = fillIn(script, map[string]any{"version": fmt.Sprintf("%.8x", hash.Sum(nil)), "files": urls})
	return err
}
