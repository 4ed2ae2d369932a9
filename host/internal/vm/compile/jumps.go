package compile

import "github.com/yuin/gopher-lua/ast"

// gopher-lua's compiler shortens a jump that lands on another, and gets that wrong
// if the other is earlier in the code (workaround: jump-chain). So no loop may start with a
// bare jump, and those come only from break and from testing a literal.

// forceTest returns an expression with the same value, which the compiler cannot turn into a bare jump.
func (r *rewriter) forceTest(value ast.Expr) ast.Expr {
	switch e := value.(type) {
	case *ast.UnaryNotOpExpr:
		e.Expr = r.forceTest(e.Expr)
	case *ast.TrueExpr:
		return r.compareZeros("==")
	case *ast.FalseExpr:
		return r.compareZeros("~=")
	case ast.ConstExpr:
		list := onCurrentLine(r, &ast.TableExpr{Fields: []*ast.Field{{Value: value}}})
		return onCurrentLine(r, &ast.AttrGetExpr{Object: list, Key: r.numeral(1)})
	}
	return value
}

func (r *rewriter) compareZeros(comparison string) ast.Expr {
	return onCurrentLine(r, &ast.RelationalOpExpr{Lhs: r.numeral(0), Operator: comparison, Rhs: r.numeral(0)})
}

func (r *rewriter) jump(statement ast.Stmt) ast.Stmt {
	r.scope.jumps++
	if is[*ast.BreakStmt](statement) {
		padding, _ := r.temporaries("padding", 1)
		return r.doBlock(padding, statement)
	}
	r.spend(10*r.scope.jumps, r.line) // The compiler matches each label with every goto.
	if is[*ast.GotoStmt](statement) {
		return r.doBlock(append(r.dummyClosure(), statement)...)
	}
	return statement
}

// dummyClosure returns statements that do nothing, but make the compiler think that a
// closure holds a local of their block.
//
// A jump must detach closures from the locals that it leaves, and no others.
// The compiler finds those only by the blocks that it knows to have such a
// local: break then detaches too few (workaround: break), and goto all (workaround: goto).
func (r *rewriter) dummyClosure() []ast.Stmt {
	r.spend(functionEffort, r.line)
	declaration, locals := r.temporaries("anchor", 1)
	holder := onCurrentLine(r, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{onCurrentLine(r, &ast.ReturnStmt{Exprs: locals})}})
	never := onCurrentLine(r, &ast.IfStmt{
		Condition: r.compareZeros("~="),
		Then:      []ast.Stmt{onCurrentLine(r, &ast.AssignStmt{Lhs: locals, Rhs: []ast.Expr{holder}})},
	})
	return []ast.Stmt{declaration, never}
}
