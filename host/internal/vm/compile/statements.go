package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// block rewrites statements in a scope of their own, which begins with locals.
func (r *rewriter) block(statements []ast.Stmt, locals ...string) []ast.Stmt {
	defer r.beginScope()()
	r.declare(locals...)
	return r.statements(statements)
}

func (r *rewriter) statements(statements []ast.Stmt) []ast.Stmt {
	before := *r.scope
	anchor := r.reserve(0)
	for i, statement := range statements {
		statements[i] = r.statement(statement)
	}
	if r.scope.closures > before.closures && r.scope.jumps > before.jumps {
		anchor.registers = 1
		return slices.Concat(r.dummyClosure(), statements)
	}
	return statements
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	r.enter(statement)
	defer r.leave()
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return r.assignment(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		return r.definition(s)
	case *ast.LocalAssignStmt:
		r.requests.seeDeclaration(s)
		r.declaration(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition = r.forceTest(r.expression(s.Condition))
		s.Then = r.block(s.Then)
		s.Else = r.block(s.Else)
	case *ast.WhileStmt:
		s.Condition = r.forceTest(r.expression(s.Condition))
		s.Stmts = r.block(s.Stmts)
	case *ast.RepeatStmt:
		defer r.beginScope()()
		s.Stmts = r.statements(s.Stmts)
		s.Condition = r.forceTest(r.expression(s.Condition))
	case *ast.NumberForStmt:
		r.numericFor(s)
	case *ast.GenericForStmt:
		return r.genericFor(s)
	case *ast.BreakStmt, *ast.GotoStmt, *ast.LabelStmt:
		return r.jump(s)
	}
	return statement
}

// declaration keeps the function of `local f = function` from seeing the new f,
// as that of `local function f` does (workaround: local-function). Only the latter
// has a last line, and a spare value makes the compiler tell them apart.
func (r *rewriter) declaration(s *ast.LocalAssignStmt) {
	if s.LastLine() != 0 {
		r.declare(s.Names...)
		r.expressions(s.Exprs)
		return
	}
	r.expressions(s.Exprs)
	r.declare(s.Names...)
	if len(s.Exprs) == 1 && is[*ast.FunctionExpr](s.Exprs[0]) {
		s.Exprs = append(s.Exprs, onCurrentLine(r, &ast.NilExpr{}))
	}
}

// definition makes `function a.b:c()` the assignment that it stands for.
func (r *rewriter) definition(s *ast.FuncDefStmt) ast.Stmt {
	target := s.Name.Func
	if target == nil {
		target = onCurrentLine(r, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: onCurrentLine(r, &ast.StringExpr{Value: s.Name.Method})})
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	return r.assignment([]ast.Expr{target}, []ast.Expr{s.Func})
}

// numericFor lets the bounds be strings that hold numbers (workaround: coercion).
func (r *rewriter) numericFor(s *ast.NumberForStmt) {
	for _, bound := range []*ast.Expr{&s.Init, &s.Limit, &s.Step} {
		if *bound == nil {
			continue
		}
		isLength := is[*ast.UnaryLenOpExpr](*bound)
		*bound = r.expression(*bound)
		if !isLength && !is[*ast.NumberExpr](*bound) {
			*bound = r.callOperator(r.Operators.ToNumber, r.siteOf(), singleValue(*bound))
		}
	}
	s.SetLine(r.addSite(Site{Line: s.Line()}))
	defer r.beginScope()()
	r.reserve(loopRegisters)
	s.Stmts = r.block(s.Stmts, s.Name)
}

// genericFor evaluates the iterator, its state and its start beforehand. In
// the loop's own header the compiler loses count of them (workaround: generic-for).
func (r *rewriter) genericFor(s *ast.GenericForStmt) ast.Stmt {
	r.expressions(s.Exprs)
	header, locals := r.temporaries("iterator", 3, s.Exprs...)
	s.Exprs = locals
	s.SetLine(r.addSite(Site{Line: s.Line()}))
	defer r.beginScope()()
	r.reserve(len(locals) + loopRegisters)
	s.Stmts = r.block(s.Stmts, s.Names...)
	return r.doBlock(header, s)
}

func (r *rewriter) function(f *ast.FunctionExpr) {
	r.spend(functionEffort, r.line)
	r.functions++
	r.withSite(f, Site{Line: f.Line(), function: r.functions})
	r.scope.closures++
	outer := r.scope
	r.scope = &functionScope{firstLocal: len(r.locals), constants: map[string]int{}}
	parameters := f.ParList.Names
	if f.ParList.HasVargs {
		parameters = append(slices.Clone(parameters), "arg")
	}
	defer r.beginScope()()
	r.reserve(0).startsFunction = true
	r.declare(parameters...)
	ownArg := r.reserve(0)
	f.Stmts = r.statements(f.Stmts)
	// gopher-lua loses its own arg in a tail call (workaround: arg).
	if f.ParList.HasVargs && r.scope.usesArg && !r.scope.usesDots {
		packed := r.callOperator(r.Operators.Pack, r.siteOf(), onCurrentLine(r, &ast.Comma3Expr{}))
		declaration := onCurrentLine(r, &ast.LocalAssignStmt{Names: []string{"arg"}, Exprs: []ast.Expr{packed}})
		f.Stmts = slices.Insert(f.Stmts, 0, ast.Stmt(declaration))
		*ownArg = scopeLink{name: "arg", registers: 1, outer: ownArg.outer}
	}
	outer.usesArg = outer.usesArg || r.scope.usesArg
	r.scope = outer
	r.line = max(r.line, f.LastLine())
}

func is[Node any](node any) bool {
	_, ok := node.(Node)
	return ok
}
