package words

import (
	"embed"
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
		c.texts = sync.OnceValue(func() map[string]string { return Read(lang) })
	}
	return c
}

// Read returns a language's texts by key. It panics at a mistake, since the files are part of the program.
func Read(lang string) map[string]string {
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

// Load gives a catalog the texts that Read returned elsewhere. Until then, a catalog in WASM reads each key as itself.
// Nothing else may use the catalog meanwhile.
func Load(lang string, texts map[string]string) {
	For(lang).texts = func() map[string]string { return texts }
}
