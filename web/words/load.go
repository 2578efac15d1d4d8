package words

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed en zh
var files embed.FS

// builtIn is false in WASM, where the host fetches the JSON of each language that it needs and calls Load.
// It is a constant so that the linker leaves the YAML files out of the download.
const builtIn = runtime.GOARCH != "wasm"

func newCatalog(lang string) *Catalog {
	c := &Catalog{lang: lang, texts: func() map[string]string { return nil }}
	if builtIn {
		// Reading waits for the first use, so that a server's start does not wait for it.
		c.texts = sync.OnceValue(func() map[string]string { return readYAML(lang) })
	}
	return c
}

// readYAML panics at a mistake, since the files are part of the program.
func readYAML(lang string) map[string]string {
	texts := map[string]string{}
	paths, _ := fs.Glob(files, lang+"/*.yaml")
	for _, path := range paths {
		source, _ := files.ReadFile(path)
		var own map[string]string
		if err := yaml.Unmarshal(source, &own); err != nil {
			panic(fmt.Errorf("web/words/%s: %w", path, err))
		}
		maps.Copy(texts, own)
	}
	return texts
}

// file is one language as a site publishes it. static/js/connection/words.js checks for Lang.
type file struct {
	Lang  string            `json:"lang"`
	Texts map[string]string `json:"texts"`
}

// JSON returns a language's words for Load.
func JSON(lang string) []byte {
	data, _ := json.Marshal(file{Lang: lang, Texts: readYAML(lang)}) // it holds only text
	return data
}

// Load gives a catalog the words that JSON wrote. Until then, a catalog in WASM reads each key as itself.
// Nothing else may use the catalog meanwhile.
func Load(data []byte) error {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return fmt.Errorf("the file of words is damaged: %w", err)
	}
	c := For(f.Lang)
	if c.lang != f.Lang || len(f.Texts) == 0 {
		return errors.New("the file of words holds no words in a known language")
	}
	c.texts = func() map[string]string { return f.Texts }
	return nil
}
