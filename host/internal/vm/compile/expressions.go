package compile

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"windfall/host/internal/vm/maths"
	"windfall/host/internal/vm/number"
)

// Operators are called in place of the operations that gopher-lua gets wrong
// or does not bound. They are constants of the code, out of a script's reach.
type Operators struct {
	// Concat takes all of a .. b .. c (workaround: concat).
	Concat *lua.LFunction
	// Length is # (workaround: length).
	Length *lua.LFunction
	// Modulo and Power are % and ^ (workaround: modulo). A third argument, if there is
	// one, is the left operand read again, as Lua reads a local: last.
	Modulo, Power *lua.LFunction
	// Store is table[key] = value (workaround: sparse).
	Store *lua.LFunction
	// Construct takes a *Layout in a userdata, and its arguments (workaround: constructor).
	Construct *lua.LFunction
	// ToNumber converts a string that holds a number, and passes on anything else.
	ToNumber *lua.LFunction
	// Pack returns its arguments in a list, with their number as n.
	Pack *lua.LFunction
}

// callOperator returns a call that gives one value, and is never a tail call.
func (r *rewriter) callOperator(operator *lua.LFunction, site Site, arguments ...ast.Expr) ast.Expr {
	return r.withSite(&ast.FuncCallExpr{Func: r.embed(operator), Args: arguments, AdjustRet: true}, site)
}

// singleValue cuts a call or ... down to one value.
func singleValue(value ast.Expr) ast.Expr {
	switch e := value.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return value
}

func (r *rewriter) expressions(list []ast.Expr) {
	for i, value := range list {
		list[i] = r.expression(value)
	}
}

func (r *rewriter) expression(value ast.Expr) ast.Expr { return r.payForLiteral(r.rewrite(value)) }

// payForLiteral pays for a literal that stays in the code because it is not folded into another.
func (r *rewriter) payForLiteral(value ast.Expr) ast.Expr {
	switch e := value.(type) {
	case *ast.NumberExpr:
		r.useConstant(e.Value)
	case *ast.StringExpr:
		r.useConstant(e.Value)
	}
	return value
}

func (r *rewriter) rewrite(value ast.Expr) ast.Expr {
	r.enter(value)
	defer r.leave()
	r.requests.seeExpression(value)
	switch e := value.(type) {
	case *ast.NumberExpr:
		return r.literal(valueOf(e))
	case *ast.Comma3Expr:
		r.scope.usesDots = true
	case *ast.IdentExpr:
		r.scope.usesArg = r.scope.usesArg || e.Value == "arg"
		if r.kindOf(e.Value) == "global" {
			r.useConstant(e.Value)
		}
	case *ast.AttrGetExpr:
		e.Object = r.expression(e.Object)
		e.Key = r.expression(e.Key)
		return r.withSite(e, r.siteOf(e.Object))
	case *ast.FuncCallExpr:
		return r.call(e)
	case *ast.FunctionExpr:
		r.function(e)
	case *ast.TableExpr:
		return r.construct(r.layout(e))
	case *ast.LogicalOpExpr:
		e.Lhs = r.forceTest(r.expression(e.Lhs))
		e.Rhs = r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs = r.expression(e.Lhs)
		e.Rhs = r.expression(e.Rhs)
		return r.withSite(e, r.siteOf())
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		operand := singleValue(r.expression(e.Expr))
		return r.callOperator(r.Operators.Length, r.siteOf(operand), operand)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.rewrite(e.Expr)
		if is[*ast.NumberExpr](e.Expr) {
			return r.literal(-valueOf(e.Expr))
		}
		return r.withSite(e, r.siteOf(r.payForLiteral(e.Expr)))
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(e)
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	}
	return value
}

func valueOf(numeral ast.Expr) float64 {
	n, _ := number.Parse(numeral.(*ast.NumberExpr).Value)
	return n
}

// literal spells n so that gopher-lua cannot take it for octal (workaround: coercion).
func (r *rewriter) literal(n float64) ast.Expr {
	return onCurrentLine(r, &ast.NumberExpr{Value: strconv.FormatFloat(n, 'x', -1, 64)})
}

func (r *rewriter) numeral(n int) ast.Expr { return r.payForLiteral(r.literal(float64(n))) }

func (r *rewriter) call(e *ast.FuncCallExpr) ast.Expr {
	var site Site
	if e.Func != nil {
		e.Func = r.expression(e.Func)
		site = Site{Line: r.line, Callee: r.nameOf(e.Func)}
	} else {
		e.Receiver = r.expression(e.Receiver)
		r.useConstant(e.Method)
		site = r.siteOf(e.Receiver)
		site.Callee = Name{"method", e.Method}
		// The tree has no line for a method's name. In a chain it is mostly that of the arguments.
		if len(e.Args) > 0 && is[*ast.FuncCallExpr](e.Receiver) {
			site.Line = max(site.Line, e.Args[0].Line())
		}
	}
	r.expressions(e.Args)
	return r.withSite(e, site)
}

func (r *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	e.Lhs = r.rewrite(e.Lhs)
	e.Rhs = r.rewrite(e.Rhs)
	if is[*ast.NumberExpr](e.Lhs) && is[*ast.NumberExpr](e.Rhs) {
		return r.literal(maths.Arithmetic(e.Operator[0], valueOf(e.Lhs), valueOf(e.Rhs)))
	}
	site := r.siteOf(r.payForLiteral(e.Lhs), r.payForLiteral(e.Rhs))
	var operator *lua.LFunction
	switch e.Operator {
	case "%":
		operator = r.Operators.Modulo
	case "^":
		operator = r.Operators.Power
	default:
		return r.withSite(e, site)
	}
	// The right operand may change a local on the left, and Lua then uses the new value.
	if r.isLocal(e.Lhs) && !is[ast.ConstExpr](e.Rhs) && !is[*ast.IdentExpr](e.Rhs) {
		return r.callOperator(operator, site, e.Lhs, e.Rhs, e.Lhs)
	}
	return r.callOperator(operator, site, e.Lhs, singleValue(e.Rhs))
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	operands := []ast.Expr{e.Lhs}
	for is[*ast.StringConcatOpExpr](e.Rhs) {
		e = e.Rhs.(*ast.StringConcatOpExpr)
		operands = append(operands, e.Lhs)
	}
	operands = append(operands, singleValue(e.Rhs))
	r.expressions(operands)
	return r.callOperator(r.Operators.Concat, r.siteOf(operands...), operands...)
}
