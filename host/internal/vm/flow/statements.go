package flow

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// maxDepth bounds the recursion. The compiler refuses a file long before it is nested this deep.
const maxDepth = 5000

// reader gathers the facts of one file.
type reader struct {
	*Facts
	// innermost is the latest local in scope, and locals has them all by name.
	innermost *Local
	locals    map[string]*Local
	function  *function
	depth     int
	// target is the spelling of the field whose new value is being read, if any.
	target string
}

// Read takes a file's syntax tree as the parser made it.
func Read(tree []ast.Stmt) *Facts {
	r := &reader{
		Facts:    &Facts{nodes: firstFreeNode, strings: map[string]bool{}},
		locals:   map[string]*Local{},
		function: &function{results: []node{moduleNode}},
	}
	r.block(tree)
	return r.Facts
}

// enter reports whether the reader may go one level deeper. Its caller defers leave.
func (r *reader) enter() bool {
	r.depth++
	return r.depth <= maxDepth
}

func (r *reader) leave() { r.depth-- }

func (r *reader) newNode() node {
	r.nodes++
	return r.nodes - 1
}

func (r *reader) move(from, to node) {
	if from != noNode {
		r.moves = append(r.moves, move{from, to})
	}
}

func (r *reader) declare(name string) *Local {
	r.innermost = &Local{Name: name, Outer: r.innermost, node: r.newNode(), hides: r.locals[name]}
	r.locals[name] = r.innermost
	return r.innermost
}

// endScope forgets the locals that were declared after one.
func (r *reader) endScope(outer *Local) {
	for ; r.innermost != outer; r.innermost = r.innermost.Outer {
		r.locals[r.innermost.Name] = r.innermost.hides
	}
}

func (r *reader) block(statements []ast.Stmt) {
	defer r.endScope(r.innermost)
	r.statements(statements)
}

func (r *reader) statements(statements []ast.Stmt) {
	for _, statement := range statements {
		r.statement(statement)
	}
}

func (r *reader) statement(statement ast.Stmt) {
	defer r.leave()
	if !r.enter() {
		return
	}
	switch s := statement.(type) {
	case *ast.AssignStmt:
		r.assignment(s)
	case *ast.LocalAssignStmt:
		r.declaration(s)
	case *ast.FuncDefStmt:
		r.definition(s)
	case *ast.FuncCallStmt:
		r.expression(s.Expr)
	case *ast.ReturnStmt:
		r.giveBack(s.Exprs)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.tested(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.WhileStmt:
		r.tested(s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		defer r.endScope(r.innermost)
		r.statements(s.Stmts)
		r.tested(s.Condition)
	case *ast.NumberForStmt:
		defer r.endScope(r.innermost)
		r.values([]ast.Expr{s.Init, s.Limit, s.Step}, 0)
		r.declare(s.Name).isCounter = true
		r.statements(s.Stmts)
	case *ast.GenericForStmt:
		r.genericFor(s)
	}
}

func (r *reader) assignment(s *ast.AssignStmt) {
	r.target = ""
	if field, ok := s.Lhs[0].(*ast.AttrGetExpr); ok {
		r.target = spelling(field)
	}
	assigned := r.values(s.Rhs, len(s.Lhs))
	r.target = ""
	for i, target := range s.Lhs {
		r.assign(target, assigned.at(i))
	}
}

// spelling returns a chain of names such as a.b.c, or "" for any other expression or a long chain.
func spelling(value ast.Expr) string {
	const longestChain = 10
	chain := ""
	for range longestChain {
		switch e := value.(type) {
		case *ast.IdentExpr:
			return e.Value + chain
		case *ast.AttrGetExpr:
			name, isName := e.Key.(*ast.StringExpr)
			if !isName {
				return ""
			}
			chain = "." + name.Value + chain
			value = e.Object
		}
	}
	return ""
}

func (r *reader) assign(target ast.Expr, value node) {
	var access Access
	switch t := target.(type) {
	case *ast.IdentExpr:
		if local := r.locals[t.Value]; local != nil {
			local.isAssigned = true
			r.move(value, local.node)
			return
		}
		access = r.global(t)
	case *ast.AttrGetExpr:
		access = r.field(r.expression(t.Object), t.Key)
		access.Spelling = spelling(t)
		if key := r.localOf(t.Key); key != nil && key.keyOf != noNode && value != noNode {
			r.copies = append(r.copies, move{key.keyOf, access.owner})
			value = noNode // The copy says which field each value goes to.
		}
	}
	r.write(access, value)
}

func (r *reader) declaration(s *ast.LocalAssignStmt) {
	// Only `local function f` has a last line, and only that function sees its own name.
	if s.LastLine() != 0 {
		local := r.declare(s.Names[0])
		r.move(r.expression(s.Exprs[0]), local.node)
		return
	}
	assigned := r.values(s.Exprs, len(s.Names))
	for i, name := range s.Names {
		r.move(assigned.at(i), r.declare(name).node)
	}
}

func (r *reader) definition(s *ast.FuncDefStmt) {
	if s.Name.Func != nil {
		r.assign(s.Name.Func, r.expression(s.Func))
		return
	}
	method := Access{owner: r.expression(s.Name.Receiver), Name: s.Name.Method, Line: s.Line()}
	r.write(method, r.closure(s.Func, "self"))
}

// closure takes the parameters that come before the written ones.
func (r *reader) closure(e *ast.FunctionExpr, hidden ...string) node {
	defer r.endScope(r.innermost)
	outer := r.function
	f := &function{node: r.newNode()}
	var parameters []*Local
	for _, name := range slices.Concat(hidden, e.ParList.Names) {
		local := r.declare(name)
		parameters = append(parameters, local)
		f.parameters.list = append(f.parameters.list, local.node)
	}
	if e.ParList.HasVargs {
		f.parameters.rest = r.newNode()
		r.declare("arg")
	}
	r.function = f
	r.statements(e.Stmts)
	r.function = outer
	for _, echo := range f.echoes {
		if local := parameters[echo.parameter]; local.isAssigned {
			r.move(local.node, f.results[echo.result])
		}
	}
	r.functions = append(r.functions, *f)
	return f.node
}

func (r *reader) giveBack(results []ast.Expr) {
	given := r.values(results, len(results))
	for i := range results {
		if i == len(r.function.results) {
			r.function.results = append(r.function.results, r.newNode())
		}
		if parameter := slices.Index(r.function.parameters.list, given.at(i)); parameter >= 0 {
			r.function.echoes = append(r.function.echoes, echo{parameter, i})
		} else {
			r.move(given.at(i), r.function.results[i])
		}
	}
}

func (r *reader) genericFor(s *ast.GenericForStmt) {
	defer r.endScope(r.innermost)
	header := r.values(s.Exprs, 2)
	var variables []node
	for _, name := range s.Names {
		variables = append(variables, r.declare(name).node)
	}
	iterator, subject := header.at(0), header.at(1)
	if first, ok := s.Exprs[0].(*ast.FuncCallExpr); ok && isName(first.Func, "pairs") {
		r.locals[s.Names[0]].keyOf = subject
	}
	r.calls = append(r.calls, call{iterator, values{list: []node{subject}}, variables})
	r.statements(s.Stmts)
}
