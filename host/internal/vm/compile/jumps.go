package compile

import "github.com/yuin/gopher-lua/ast"

// The compiler shortens a jump that lands on another, and goes astray if that
// one is earlier in the code (cure: jump-chain). So no loop may start with a
// bare jump, and those come only from break and from testing a literal.

// tested returns an expression with the same value, that the compiler must test.
func (r *rewriter) tested(value ast.Expr) ast.Expr {
	switch e := value.(type) {
	case *ast.UnaryNotOpExpr:
		e.Expr = r.tested(e.Expr)
	case *ast.TrueExpr:
		return r.zeroToZero("==")
	case *ast.FalseExpr:
		return r.zeroToZero("~=")
	case ast.ConstExpr:
		list := at(r, &ast.TableExpr{Fields: []*ast.Field{{Value: value}}})
		return at(r, &ast.AttrGetExpr{Object: list, Key: r.numeral(1)})
	}
	return value
}

func (r *rewriter) zeroToZero(comparison string) ast.Expr {
	return at(r, &ast.RelationalOpExpr{Lhs: r.numeral(0), Operator: comparison, Rhs: r.numeral(0)})
}

func (r *rewriter) jump(statement ast.Stmt) ast.Stmt {
	r.scope.jumps++
	if is[*ast.BreakStmt](statement) {
		padding, _ := r.temporaries("padding", 1)
		return r.scoped(padding, statement)
	}
	r.spend(10*r.scope.jumps, r.line) // the compiler matches each label with every goto
	if is[*ast.GotoStmt](statement) {
		return r.scoped(append(r.anchor(), statement)...)
	}
	return statement
}

// anchor returns statements that do nothing, but make the compiler think that a
// closure holds a local of their block.
//
// A jump must detach closures from the locals that it leaves, and no others.
// The compiler finds those only by the blocks that it knows to have such a
// local: break then detaches too few (cure: break), and goto all (cure: goto).
func (r *rewriter) anchor() []ast.Stmt {
	r.spend(functionEffort, r.line)
	declaration, locals := r.temporaries("anchor", 1)
	holder := at(r, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{at(r, &ast.ReturnStmt{Exprs: locals})}})
	never := at(r, &ast.IfStmt{
		Condition: r.zeroToZero("~="),
		Then:      []ast.Stmt{at(r, &ast.AssignStmt{Lhs: locals, Rhs: []ast.Expr{holder}})},
	})
	return []ast.Stmt{declaration, never}
}
