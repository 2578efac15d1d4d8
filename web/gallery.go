package web

import (
	_ "embed"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/mqlab/mqlab/engine/cases"
	"github.com/mqlab/mqlab/engine/source"
	"github.com/mqlab/mqlab/web/words"
)

var (
	//go:embed blank.yaml
	blankScene []byte
	//go:embed hump.yaml
	humpScene []byte
)

// galleryIDs name the scenes in order. Each has the texts gallery.<id> and gallery.<id>.watch.
var galleryIDs = sync.OnceValue(func() []string {
	ids := []string{"ready", "blank"}
	names, _ := fs.Glob(cases.Files, "*.yaml")
	for _, name := range names {
		ids = append(ids, strings.TrimSuffix(name, ".yaml"))
	}
	return append(ids, "hump")
})

// openScene opens a scene of the gallery, with its title and what to watch for in the viewer's language.
func openScene(v *Viewer, _ time.Time, id string) (err error) {
	var text []byte
	switch id {
	case "ready":
		return v.room.Open(readyScene)
	case "blank":
		text = blankScene
	case "hump":
		text = humpScene
	default:
		if text, err = cases.Files.ReadFile(id + ".yaml"); err != nil {
			return err
		}
	}
	c := words.For(v.state.lang)
	titled := source.Set(string(text), "title", c.Text("gallery."+id))
	return v.room.Open([]byte("# " + c.Text("gallery."+id+".watch") + "\n" + titled))
}
