// These tests hold the manual against itself and against the source. The folder has no other Go code.
package docs_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// project is the repository. Every path in these tests is from its root.
var project = os.DirFS("..")

func read(t *testing.T, files fs.FS, name string) string {
	t.Helper()
	content, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// glob fails if nothing matches, since a check of no files would pass.
func glob(t *testing.T, files fs.FS, patterns ...string) (names []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, err := fs.Glob(files, pattern)
		if err != nil || len(found) == 0 {
			t.Fatalf("no file matches %s (%v)", pattern, err)
		}
		names = append(names, found...)
	}
	return names
}

// filesOf makes a small project in memory, to show that a check can fail.
func filesOf(contents map[string]string) fs.FS {
	files := fstest.MapFS{}
	for name, content := range contents {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func wantProblems(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("found:\n\t%s\nwanted %d:\n\t%s", strings.Join(got, "\n\t"), len(want), strings.Join(want, "\n\t"))
	}
}

// outline is what a page links to, and what can be linked to in it.
type outline struct {
	links   []string
	anchors []string
	// undefined holds each [label] that stayed plain text, because the page does not say where it leads.
	undefined []string
}

var (
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
	label       = regexp.MustCompile(`\[[A-Za-z][\w' -]+\]`)
)

func outlineOf(page string) (o outline) {
	source := []byte(page)
	var prose strings.Builder
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			o.addAnchor(textOf(node, source))
		case *ast.Link:
			o.links = append(o.links, string(node.Destination))
		case *ast.Image:
			o.links = append(o.links, string(node.Destination))
		case *ast.CodeSpan:
			prose.WriteString("`")
			return
		case *ast.Text:
			prose.Write(node.Value(source))
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			visit(child)
		}
	}
	visit(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)))
	o.undefined = label.FindAllString(prose.String(), -1)
	return o
}

func textOf(node ast.Node, source []byte) (words string) {
	if leaf, is := node.(*ast.Text); is {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words += textOf(child, source)
	}
	return words
}

// addAnchor names a heading as GitHub does. Goldmark's own ids would drop Chinese characters.
func (o *outline) addAnchor(heading string) {
	name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := name
	for n := 1; slices.Contains(o.anchors, anchor); n++ {
		anchor = fmt.Sprint(name, "-", n)
	}
	o.anchors = append(o.anchors, anchor)
}

func brokenLinks(t *testing.T, files fs.FS, pages ...string) (problems []string) {
	t.Helper()
	outlines := map[string]outline{}
	outlineAt := func(page string) outline {
		if _, known := outlines[page]; !known {
			outlines[page] = outlineOf(read(t, files, page))
		}
		return outlines[page]
	}
	for _, page := range pages {
		for _, name := range outlineAt(page).undefined {
			problems = append(problems, fmt.Sprintf("%s: %s is not defined", page, name))
		}
		for _, link := range outlineAt(page).links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", page, err)
			}
			if address.IsAbs() {
				continue
			}
			target := page
			if address.Path != "" {
				target = path.Join(path.Dir(page), address.Path)
			}
			if _, err := fs.Stat(files, target); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %s leads to no file", page, link))
			} else if address.Fragment != "" && path.Ext(target) == ".md" && !slices.Contains(outlineAt(target).anchors, address.Fragment) {
				problems = append(problems, fmt.Sprintf("%s: %s leads to no heading", page, link))
			}
		}
	}
	return problems
}

func TestEveryLinkLeadsToAFileAndAHeading(t *testing.T) {
	wantProblems(t, brokenLinks(t, project, glob(t, project, "*.md", "docs/*.md", "docs/*/*.md")...))
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := filesOf(map[string]string{
		"docs/b.md": "# The 4.9 `profile`\n\n## 安装\n\n## 安装\n\n```\n# comment\n```\n",
		"docs/a.md": "[good](b.md#the-49-profile), [good](b.md#安装-1), [good](https://example.com), [defined], `[code](c.md)`\n\n" +
			"[file](c.md), ![picture](c.png), [heading](b.md#comment), [here](#nowhere), [forgotten]\n\n[defined]: b.md\n",
	})
	wantProblems(t, brokenLinks(t, files, "docs/a.md"),
		"docs/a.md: [forgotten] is not defined",
		"docs/a.md: c.md leads to no file",
		"docs/a.md: c.png leads to no file",
		"docs/a.md: b.md#comment leads to no heading",
		"docs/a.md: #nowhere leads to no heading")
}
