package manual

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

// Block is a fenced block of code. One that opens with "```lua camera" has the language lua and the label camera.
type Block struct {
	Language, Label, Code string
}

// Blocks returns the page's blocks of code, in order.
func (p Page) Blocks() (blocks []Block) {
	for _, fence := range find[*ast.FencedCodeBlock](p.root) {
		block := Block{Code: string(fence.Lines().Value(p.source))}
		if fence.Info != nil {
			block.Language, block.Label, _ = strings.Cut(string(fence.Info.Value(p.source)), " ")
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// Example returns the code that has a label, on whichever page it is. Several blocks with one label are joined.
func Example(t testing.TB, label string) string {
	t.Helper()
	var code strings.Builder
	for _, page := range pagesWith(t, " "+label+"\n") {
		for _, block := range page.Blocks() {
			if block.Label == label {
				code.WriteString(block.Code)
			}
		}
	}
	if code.Len() == 0 {
		t.Fatalf("no block of code in the manual has the label %q", label)
	}
	return code.String()
}

// LuaExamples returns the blocks of Lua on a page of the reference, such as "data".
func LuaExamples(t testing.TB, page string) (examples []string) {
	t.Helper()
	for _, block := range Read(t, "docs/reference/"+page+".md").Blocks() {
		if block.Language == "lua" {
			examples = append(examples, block.Code)
		}
	}
	return examples
}
