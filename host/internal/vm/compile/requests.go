package compile

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// Request is what the source tells of a name that it may give to require.
type Request struct {
	Name string
	// IsPrefix is set if the name is computed, and is only known to begin with Name.
	IsPrefix bool
	// FromAnyFile is set if require itself gets out of the file. Any other may then call it, with any name.
	FromAnyFile bool
}

// requestFinder follows the rewriter's walk, and sees each node before it is rewritten.
// Where it cannot tell what becomes of require, it takes it that any name may be asked for.
type requestFinder struct {
	requests []Request
	// names has require, and the locals that were given its value.
	names map[string]bool
	// understood has the mentions of those that are accounted for.
	understood map[ast.Expr]bool

	// escapes is set if require is stored or passed on.
	escapes bool
	// With both of these, the file may look require up among the globals.
	mentionsGlobals, spellsRequire bool
	// With both of these, it may compile a text that calls require.
	mentionsLoad, spellsCall bool
}

func newRequestFinder() requestFinder {
	return requestFinder{names: map[string]bool{"require": true}, understood: map[ast.Expr]bool{}}
}

func (f *requestFinder) result() []Request {
	if f.escapes || f.mentionsGlobals && f.spellsRequire || f.mentionsLoad && f.spellsCall {
		return []Request{{FromAnyFile: true}}
	}
	return f.requests
}

func (f *requestFinder) seeExpression(value ast.Expr) {
	switch e := value.(type) {
	case *ast.FuncCallExpr:
		f.seeCall(e.Func, e.Args)
	case *ast.IdentExpr:
		f.escapes = f.escapes || f.isRequire(e) && !f.understood[e]
		f.mentionsGlobals = f.mentionsGlobals || e.Value == "_G"
		f.mentionsLoad = f.mentionsLoad || e.Value == "load" || e.Value == "loadstring"
	case *ast.StringExpr:
		f.spellsRequire = f.spellsRequire || e.Value == "require"
		f.spellsCall = f.spellsCall || spellsCallOfRequire(e.Value)
	}
}

func spellsCallOfRequire(text string) bool {
	_, after, found := strings.Cut(text, "require")
	return found && strings.IndexAny(strings.TrimSpace(after), `("'[`) == 0
}

func (f *requestFinder) seeCall(callee ast.Expr, arguments []ast.Expr) {
	if isIdentifier(callee, "pcall") && len(arguments) > 0 {
		callee, arguments = arguments[0], arguments[1:]
	}
	if f.isRequire(callee) && len(arguments) > 0 {
		f.understood[callee] = true
		f.requests = append(f.requests, requestsFor(arguments[0])...)
	}
}

func (f *requestFinder) seeDeclaration(s *ast.LocalAssignStmt) {
	for i, value := range s.Exprs {
		if f.isRequire(value) && i < len(s.Names) {
			f.understood[value] = true
			f.names[s.Names[i]] = true
		}
	}
}

func (f *requestFinder) isRequire(value ast.Expr) bool {
	name, ok := value.(*ast.IdentExpr)
	return ok && f.names[name.Value]
}

// requestsFor covers each string that an expression may give.
func requestsFor(name ast.Expr) []Request {
	switch e := name.(type) {
	case *ast.StringExpr:
		return []Request{{Name: e.Value}}
	case *ast.LogicalOpExpr:
		// The left side of an and is only ever the result when it is false or nil.
		if e.Operator == "and" {
			return requestsFor(e.Rhs)
		}
		return append(requestsFor(e.Lhs), requestsFor(e.Rhs)...)
	case *ast.StringConcatOpExpr:
		return []Request{{Name: literalOrEmpty(e.Lhs), IsPrefix: true}}
	case *ast.FuncCallExpr:
		prefix, _, _ := strings.Cut(formatOf(e), "%")
		return []Request{{Name: prefix, IsPrefix: true}}
	}
	return []Request{{IsPrefix: true}}
}

// formatOf returns the literal in ("a%d"):format(n) or string.format("a%d", n), or "" for any other call.
func formatOf(call *ast.FuncCallExpr) string {
	if call.Method == "format" {
		return literalOrEmpty(call.Receiver)
	}
	field, ok := call.Func.(*ast.AttrGetExpr)
	if ok && isIdentifier(field.Object, "string") && literalOrEmpty(field.Key) == "format" && len(call.Args) > 0 {
		return literalOrEmpty(call.Args[0])
	}
	return ""
}

func literalOrEmpty(value ast.Expr) string {
	if literal, ok := value.(*ast.StringExpr); ok {
		return literal.Value
	}
	return ""
}

func isIdentifier(value ast.Expr, name string) bool {
	identifier, ok := value.(*ast.IdentExpr)
	return ok && identifier.Value == name
}
