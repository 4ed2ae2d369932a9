package compile

import (
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"windfall/host/internal/vm/table"
)

// assignment leaves the compiler only one value for one target. It writes a
// local while it is still working out the values (workarounds: multiple-assignment,
// assignment-to-local), so the rest become
//
//	do local tables, keys, values = ...; one assignment for each, last first end
func (r *rewriter) assignment(targets, values []ast.Expr) ast.Stmt {
	sites := make([]Site, len(targets))
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			field.Object = r.expression(field.Object)
			field.Key = r.expression(field.Key)
			sites[i] = r.siteOf(field.Object)
		} else {
			r.expression(target)
		}
	}
	r.expressions(values)
	if len(targets) == 1 && len(values) == 1 && r.compilesCorrectly(targets[0], values[0]) {
		return r.store(targets[0], values[0], sites[0])
	}

	var statements []ast.Stmt
	for _, target := range targets {
		field, ok := target.(*ast.AttrGetExpr)
		if !ok {
			continue
		}
		for _, part := range []*ast.Expr{&field.Object, &field.Key} {
			isConstantKey := part == &field.Key && is[ast.ConstExpr](*part)
			if isConstantKey || r.isReadLate(*part, targets) {
				continue
			}
			declaration, locals := r.temporaries("target "+strconv.Itoa(len(statements)), 1, singleValue(*part))
			statements = append(statements, declaration)
			*part = locals[0]
		}
	}
	declaration, locals := r.temporaries("value", len(targets), values...)
	statements = append(statements, declaration)
	for i, target := range slices.Backward(targets) {
		statements = append(statements, r.store(target, locals[i], sites[i]))
	}
	return r.doBlock(statements...)
}

func (r *rewriter) compilesCorrectly(target, value ast.Expr) bool {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return isPlainName(field.Key) && !is[ast.ConstExpr](field.Object)
	}
	writesEarly := is[*ast.FuncCallExpr](value) || is[*ast.Comma3Expr](value) || is[*ast.LogicalOpExpr](value)
	return !writesEarly || !r.isLocal(target)
}

// isReadLate is true for a local that the statement does not assign. Lua reads
// those after the values, which may have changed them.
func (r *rewriter) isReadLate(part ast.Expr, targets []ast.Expr) bool {
	r.spend(len(targets), r.line)
	return r.isLocal(part) && !slices.ContainsFunc(targets, func(target ast.Expr) bool {
		name, ok := target.(*ast.IdentExpr)
		return ok && name.Value == part.(*ast.IdentExpr).Value
	})
}

// isPlainName reports whether gopher-lua may set this key itself: see package table.
func isPlainName(key ast.Expr) bool {
	name, ok := key.(*ast.StringExpr)
	return ok && !table.IsEvent(name.Value)
}

func (r *rewriter) store(target, value ast.Expr, site Site) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		if !isPlainName(field.Key) {
			return onCurrentLine(r, &ast.FuncCallStmt{Expr: r.callOperator(r.Operators.Store, site, field.Object, field.Key, value)})
		}
		r.withSite(field, site)
	}
	return onCurrentLine(r, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}
