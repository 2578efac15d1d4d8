// Package article builds the example article, whose figures are embeds like anyone's. It is not for outside use.
package article

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"

	"github.com/mqlab/mqlab/server/internal/svgfile"
	"github.com/mqlab/mqlab/web/pages"
	"github.com/mqlab/mqlab/web/sandbox"
	"github.com/mqlab/mqlab/web/words"
)

// Path is the article's, below each language's home.
const Path = "figures/"

//go:embed files
var files embed.FS

// A figure is written in the Markdown as an image whose source is a scenario.
var figureImage = regexp.MustCompile(`<p><img src="([\w-]+)\.yaml" alt="([^"]*)"></p>`)

const figureHTML = `<mq-lab src="$1.yaml"><picture><source media="(width < 632px)" srcset="$1.narrow.svg">` +
	`<img src="$1.svg" alt="$2" loading="lazy"></picture></mq-lab><p class="source"><a href="$1.yaml" download>$1.yaml</a></p>`

// Files returns the page of each language, with its scenarios and their placeholders, by path from the site's root.
// If offline is set, the pages register the site's service worker.
func Files(offline bool) (map[string][]byte, error) {
	site := map[string][]byte{}
	for _, lang := range pages.Languages {
		address := pages.Address{Lang: lang, Path: Path}
		var err error
		if site[address.URL()+"index.html"], err = page(address, offline); err != nil {
			return nil, err
		}
		if err := addFigures(site, address); err != nil {
			return nil, err
		}
	}
	return site, nil
}

func page(address pages.Address, offline bool) ([]byte, error) {
	markdown, err := files.ReadFile("files/" + address.Lang + ".md")
	if err != nil {
		return nil, err
	}
	var prose, html bytes.Buffer
	if err := goldmark.Convert(markdown, &prose); err != nil {
		return nil, err
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(string(markdown), "# "), "\n")
	other := map[string]string{"en": "zh", "zh": "en"}[address.Lang]
	err = template.Must(template.ParseFS(files, "files/page.html")).Execute(&html, map[string]any{
		"Address": address, "Title": title, "Policy": pages.Host{}.ContentSecurityPolicy(),
		"Offline": offline, "Other": other, "OtherName": words.For(address.Lang).Text("shell.other-language"),
		"Prose": template.HTML(figureImage.ReplaceAllString(prose.String(), figureHTML)),
	})
	return html.Bytes(), err
}

func addFigures(site map[string][]byte, address pages.Address) error {
	names, _ := fs.Glob(files, "files/*.yaml")
	for _, name := range names {
		source, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		base := address.URL() + strings.TrimSuffix(path.Base(name), ".yaml")
		site[base+".yaml"] = source
		for suffix, width := range map[string]int{".svg": 698, ".narrow.svg": 356} {
			room, err := sandbox.Open(source)
			if err != nil {
				return err
			}
			if site[base+suffix], err = svgfile.Draw(room, svgfile.Options{Width: width, Lang: address.Lang, Theme: "auto"}); err != nil {
				return err
			}
		}
	}
	return nil
}
