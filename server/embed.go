package server

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/server/article"
	"github.com/mqlab/mqlab/server/internal/course"
	"github.com/mqlab/mqlab/web/pages"
	"github.com/mqlab/mqlab/web/static"
	"github.com/mqlab/mqlab/web/words"
)

const (
	loaderPath   = "mqlab.js"
	loaderSource = "js/embed/loader.js"
	framePath    = "embed/index.html"
)

// wordsPath is beside wasmPath, where static/js/connection/words.js and wasm/worker/room.js look.
func wordsPath(lang string) string { return "wasm/words-" + lang + ".json" }

// loaderWords are those that an embed needs without the engine.
var loaderWords = []string{
	"embed.failed", "embed.mend", "embed.no-source", "embed.bad-value", "embed.bad-link", "embed.unreachable",
	"connection.progress", "connection.retry", "connection.too-large",
}

const framePage = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>mqlab</title>
<link rel="icon" type="image/svg+xml" href="../static/icon.svg">
<link rel="stylesheet" href="../static/css/article.css">
<script type="module" src="../static/js/embed/frame.js"></script>
<script type="module" src="../mqlab.js"></script>
</head>
<body class="framed"></body>
</html>
`

// embedFiles returns the loader, the page for an iframe, the example article, and each language's words for the WASM.
func embedFiles(lessons course.Course, offline bool) (Site, error) {
	files, err := static.Files()
	if err != nil {
		return nil, err
	}
	site, err := article.Files(offline)
	if err != nil {
		return nil, err
	}
	said := map[string]map[string]string{}
	for _, lang := range pages.Languages {
		site[wordsPath(lang)], err = json.Marshal(map[string]any{"lang": lang, "texts": words.Read(lang)})
		if err != nil {
			return nil, err
		}
		said[lang] = map[string]string{}
		for _, key := range loaderWords {
			said[lang][key] = words.For(lang).Text(key)
		}
	}
	parts := map[string][]string{"stage": lesson.StageParts, "controls": lesson.Controls, "panels": lesson.Panels}
	ids := []string{}
	for _, source := range lessons {
		ids = append(ids, source.Lesson.ID)
	}
	site[framePath] = fmt.Appendf(nil, framePage, pages.Host{}.ContentSecurityPolicy())
	site[loaderPath], err = fillIn(files[loaderSource], map[string]any{"words": said, "parts": parts, "lessons": ids})
	return site, err
}

// fillIn puts a value where a script has left room for one.
func fillIn(script []byte, value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return bytes.Replace(script, []byte(`JSON.parse("{}")`), text, 1), err
}
