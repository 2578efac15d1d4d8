package course

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	chromahtml "github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

var colouredLanguages = []string{"java", "go", "yaml", "properties", "sql"}

// A token's class is chroma's short name after "tok-": tok-k for a keyword, tok-s for a string, tok-c1 for a comment.
var formatter = chromahtml.New(chromahtml.WithClasses(true), chromahtml.ClassPrefix("tok-"), chromahtml.PreventSurroundingPre(true))

// noStyle leaves the colours to the page's CSS.
var noStyle = chroma.MustNewStyle("none", nil)

func renderCode(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	language := strings.ToLower(string(node.(*ast.FencedCodeBlock).Language(source)))
	if !slices.Contains(colouredLanguages, language) {
		language = "text"
	}
	tokens, err := chroma.Coalesce(lexers.Get(language)).Tokenise(nil, string(node.Lines().Value(source)))
	if err != nil {
		return ast.WalkStop, err
	}
	_, _ = w.WriteString(`<pre class="code" data-lang="` + language + `" tabindex="0"><code>`)
	err = formatter.Format(w, noStyle, tokens)
	_, _ = w.WriteString("</code></pre>\n")
	return ast.WalkContinue, err
}
