package manual

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"
)

// Entry is one thing that the manual lists, such as a function or a field.
type Entry struct {
	// Code is the whole span, such as "game.play(name, options)", and Name is its beginning, "game.play".
	Code, Name string
	// Mentions are the names in the other spans of code in its row or item.
	Mentions []string
}

// List is all that stands under one mark.
type List []Entry

// Names returns the name of each entry.
func (l List) Names() (names []string) {
	for _, entry := range l {
		names = append(names, entry.Name)
	}
	return names
}

// Mentions returns what the entry of some name mentions.
func (l List) Mentions(name string) (names []string) {
	for _, entry := range l {
		if entry.Name == name {
			names = append(names, entry.Mentions...)
		}
	}
	return names
}

// Listed returns the entries of each block that follows the line "<!-- list: NAME -->", on whichever page.
//
// The entries are spans of code. In a table they are those of the first column, and in a list those
// before each item's first colon. In a heading or a paragraph, every span is one.
func Listed(t testing.TB, name string) (list List) {
	t.Helper()
	mark := "<!-- list: " + name + " -->"
	for _, page := range pagesWith(t, mark) {
		for _, comment := range find[*ast.HTMLBlock](page.root) {
			if strings.Contains(string(comment.Lines().Value(page.source)), mark) {
				list = append(list, page.entriesOf(blockAfter(comment))...)
			}
		}
	}
	if len(list) == 0 {
		t.Fatalf("the manual lists nothing under %s", mark)
	}
	return list
}

// blockAfter passes over other marks, since a block may have several.
func blockAfter(node ast.Node) ast.Node {
	for node != nil && node.Kind() == ast.KindHTMLBlock {
		node = node.NextSibling()
	}
	return node
}

func (p Page) entriesOf(block ast.Node) (list List) {
	switch block := block.(type) {
	case nil:
	case *extension.Table:
		for _, row := range find[*extension.TableRow](block) {
			list = append(list, entries(p.spansIn(row), len(p.spansIn(row.FirstChild())))...)
		}
	case *ast.List:
		for item := block.FirstChild(); item != nil; item = item.NextSibling() {
			list = append(list, entries(p.spansIn(item), p.spansBeforeColon(item.FirstChild()))...)
		}
	default:
		spans := p.spansIn(block)
		list = entries(spans, len(spans))
	}
	return list
}

func (p Page) spansIn(node ast.Node) (spans []string) {
	for _, span := range find[*ast.CodeSpan](node) {
		spans = append(spans, p.textOf(span))
	}
	return spans
}

func (p Page) spansBeforeColon(paragraph ast.Node) (count int) {
	for piece := paragraph.FirstChild(); piece != nil; piece = piece.NextSibling() {
		if piece.Kind() == ast.KindText && strings.Contains(p.textOf(piece), ":") {
			break
		}
		count += len(p.spansIn(piece))
	}
	return count
}

// entries makes an entry of each of the first spans. The other spans are what those mention.
func entries(spans []string, count int) (list List) {
	name := regexp.MustCompile(`^[A-Za-z_][\w.:]*`)
	var mentions []string
	for _, span := range spans[count:] {
		mentions = append(mentions, name.FindString(span))
	}
	mentions = slices.DeleteFunc(mentions, func(mention string) bool { return mention == "" })
	for _, span := range spans[:count] {
		list = append(list, Entry{Code: span, Name: name.FindString(span), Mentions: mentions})
	}
	return list
}
