package compile

import (
	"crypto/sha256"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// rewriter walks one file's tree in the order of the source.
type rewriter struct {
	*Compiler
	// line is the last one that the walk has seen.
	line, depth int
	sites       []Site
	requests    requestFinder
	// functions counts those that the walk has seen.
	functions int

	// locals are the names in scope, from every function around this point.
	locals []string
	// visible has them again, among the hidden ones, for the sites to keep.
	visible *scopeLink
	scope   *functionScope

	// embedded maps placeholders to values that source cannot spell. They hold
	// the hash of the source, so no string in it is one by chance.
	embedded     map[lua.LValue]lua.LValue
	placeholders map[lua.LValue]string
	hash         [sha256.Size]byte
}

// functionScope is what the walk has learnt about the function that it is in.
type functionScope struct {
	// firstLocal is where the function's own locals begin.
	firstLocal int
	// constants has the place of each in the function's list.
	constants map[string]int

	closures, jumps   int
	usesDots, usesArg bool
}

func newRewriter(c *Compiler, source string) *rewriter {
	return &rewriter{
		Compiler:     c,
		line:         1,
		requests:     newRequestFinder(),
		visible:      &scopeLink{startsFunction: true},
		scope:        &functionScope{constants: map[string]int{}},
		embedded:     map[lua.LValue]lua.LValue{},
		placeholders: map[lua.LValue]string{},
		hash:         sha256.Sum256([]byte(source)),
	}
}

// enter notes that the walk goes into node. Its caller defers leave.
func (r *rewriter) enter(node ast.PositionHolder) {
	r.line = max(r.line, node.Line())
	r.depth++
	checkNesting(r.depth, r.line)
	r.spend(r.depth, r.line) // The compiler looks down each chain of operators from every link.
}

func (r *rewriter) leave() { r.depth-- }

// kindOf says whether a name is a "local", an "upvalue" or a "global".
func (r *rewriter) kindOf(name string) string {
	r.spend(len(r.locals), r.line)
	for i, local := range slices.Backward(r.locals) {
		if local != name {
			continue
		}
		if i >= r.scope.firstLocal {
			return "local"
		}
		return "upvalue"
	}
	return "global"
}

func (r *rewriter) isLocal(value ast.Expr) bool {
	name, ok := value.(*ast.IdentExpr)
	return ok && r.kindOf(name.Value) == "local"
}

// useConstant pays for the compiler's search of the function's constants.
func (r *rewriter) useConstant(text string) {
	// NaN equals no constant, so each use of it adds one.
	if text == "NaN" {
		text += strconv.Itoa(len(r.scope.constants))
	}
	place, known := r.scope.constants[text]
	if !known {
		place = len(r.scope.constants)
		r.scope.constants[text] = place
	}
	r.spend(place*(1+len(text)/32), r.line)
}

// embed returns a constant expression with any value.
func (r *rewriter) embed(value lua.LValue) ast.Expr {
	placeholder, known := r.placeholders[value]
	if !known {
		placeholder = strconv.Itoa(len(r.embedded)) + string(r.hash[:])
		r.placeholders[value] = placeholder
		r.embedded[lua.LString(placeholder)] = value
	}
	r.useConstant(placeholder)
	return onCurrentLine(r, &ast.StringExpr{Value: placeholder})
}

// onCurrentLine puts a new node on the current line.
func onCurrentLine[Node ast.PositionHolder](r *rewriter, node Node) Node {
	node.SetLine(r.line)
	node.SetLastLine(r.line)
	return node
}

func (r *rewriter) name(name string) *ast.IdentExpr {
	return onCurrentLine(r, &ast.IdentExpr{Value: name})
}

// temporaries declares count locals, which no script can name, with values.
func (r *rewriter) temporaries(purpose string, count int, values ...ast.Expr) (declaration ast.Stmt, locals []ast.Expr) {
	names := make([]string, count)
	for i := range names {
		names[i] = "(" + purpose + " " + strconv.Itoa(i) + ")"
		locals = append(locals, r.name(names[i]))
	}
	return onCurrentLine(r, &ast.LocalAssignStmt{Names: names, Exprs: values}), locals
}

func (r *rewriter) doBlock(statements ...ast.Stmt) ast.Stmt {
	return onCurrentLine(r, &ast.DoBlockStmt{Stmts: statements})
}
