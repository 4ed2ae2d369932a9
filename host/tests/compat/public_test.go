package compat

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/loop"
)

// Other programs may use all that is in testdata/public.txt. Add a line only
// for what must be promised, and never change or remove one.
func TestThePublicGoNamesAreThePromisedOnes(t *testing.T) {
	var found []string
	for _, name := range []string{"host", "loop"} {
		files, _ := filepath.Glob(filepath.Join(testkit.Repository(), name, "*.go"))
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
			testkit.Must(t, err)
			ast.FileExports(parsed)
			found = append(found, exportsOf(parsed, name)...)
		}
	}
	found = append(found, fmt.Sprint("the policies are ", loop.DropBacklog, loop.KeepBacklog, loop.PauseOnBacklog))
	slices.Sort(found)
	if got := strings.Join(found, "\n") + "\n"; got != testkit.Read(t, "host/testdata/public.txt") {
		t.Errorf("the public names are:\n%s", got)
	}
}

// exportsOf lists the names under a node, with their types.
func exportsOf(root ast.Node, owner string) (lines []string) {
	add := func(name *ast.Ident, kind ast.Expr) {
		lines = append(lines, owner+"."+name.Name)
		if kind != nil {
			lines[len(lines)-1] += " " + types.ExprString(kind)
		}
	}
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				add(n.Name, n.Type)
			} else if receiver := strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*"); token.IsExported(receiver) {
				add(ast.NewIdent(fmt.Sprint(receiver, ".", n.Name)), n.Type)
			}
		case *ast.TypeSpec:
			add(n.Name, nil)
			lines = append(lines, exportsOf(n.Type, owner+"."+n.Name.Name)...)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add(name, n.Type)
			}
		case *ast.Field:
			for _, name := range n.Names {
				add(name, n.Type)
			}
		default:
			return true
		}
		return false
	})
	return lines
}
