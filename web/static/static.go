// Package static holds the CSS and JavaScript, apart from package web so that they stay out of the WASM.
// It is not for outside use.
package static

import (
	"bytes"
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
	files[screenSheet] = withImports(files, screenSheet)
	return files, err
}

const screenSheet = "css/screen.css"

// withImports returns a style sheet with each @import line replaced by the file that it names.
func withImports(files map[string][]byte, name string) (joined []byte) {
	for line := range bytes.Lines(files[name]) {
		if rest, ok := bytes.CutPrefix(line, []byte(`@import "`)); ok {
			imported, _, _ := bytes.Cut(rest, []byte(`"`))
			line = files[path.Join(path.Dir(name), string(imported))]
		}
		joined = append(joined, line...)
	}
	return joined
}
