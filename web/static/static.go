// Package static holds the CSS and JavaScript, apart from package web so that they stay out of the WASM.
// It is not for outside use.
package static

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed *
var folder embed.FS

// Files returns each file's content by its slash-separated path, such as "js/main.js".
func Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".go" {
			return err
		}
		files[name], err = folder.ReadFile(name)
		return err
	})
	return files, err
}
