// Package manual lets tests hold the manual to the product. It reads only marks that a reader does not see, and never
// the prose around them. So a page can be reworded, split or moved, and no test breaks.
package manual

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"windfall/host/internal/testkit"
)

// Page is one Markdown file.
type Page struct {
	// Path is from the project's top folder, such as docs/tutorial.md.
	Path   string
	source []byte
	root   ast.Node
}

// Read returns the page at a path from the project's top folder.
func Read(t testing.TB, path string) Page {
	t.Helper()
	source := []byte(testkit.Read(t, path))
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table))
	return Page{Path: path, source: source, root: markdown.Parser().Parse(text.NewReader(source))}
}

// Pages returns the README and every page in docs/.
func Pages(t testing.TB) []Page {
	t.Helper()
	return pagesWith(t, "")
}

// pagesWith parses only the pages that have some text, which is much quicker than parsing them all.
func pagesWith(t testing.TB, mark string) (pages []Page) {
	t.Helper()
	paths := []string{"README.md"}
	testkit.Must(t, fs.WalkDir(os.DirFS(testkit.Repository()), "docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			paths = append(paths, path)
		}
		return err
	}))
	for _, path := range paths {
		if strings.Contains(testkit.Read(t, path), mark) {
			pages = append(pages, Read(t, path))
		}
	}
	return pages
}

// Links returns where the page's links and pictures lead, as they are written.
func (p Page) Links() (links []string) {
	for _, link := range find[*ast.Link](p.root) {
		links = append(links, string(link.Destination))
	}
	for _, picture := range find[*ast.Image](p.root) {
		links = append(links, string(picture.Destination))
	}
	return links
}

// Headings returns the text of each heading, without its markup.
func (p Page) Headings() (headings []string) {
	for _, heading := range find[*ast.Heading](p.root) {
		headings = append(headings, p.textOf(heading))
	}
	return headings
}

func (p Page) textOf(node ast.Node) string {
	var joined strings.Builder
	for _, piece := range find[*ast.Text](node) {
		joined.Write(piece.Value(p.source))
	}
	return joined.String()
}

// find returns all nodes of one type at and below a node, in the order of the page.
func find[T ast.Node](node ast.Node) (found []T) {
	if wanted, is := node.(T); is {
		found = append(found, wanted)
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		found = append(found, find[T](child)...)
	}
	return found
}
