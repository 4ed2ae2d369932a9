package flow

import (
	"math"

	"github.com/yuin/gopher-lua/ast"

	"windfall/host/internal/vm/number"
)

// maxShortList is the most entries for which a Constructor has Numbers.
const maxShortList = 4

func (r *reader) expression(value ast.Expr) node {
	defer r.leave()
	if !r.enter() {
		return noNode
	}
	switch e := value.(type) {
	case *ast.StringExpr:
		r.strings[e.Value] = true
	case *ast.Comma3Expr:
		return r.function.parameters.rest
	case *ast.IdentExpr, *ast.AttrGetExpr:
		return r.variable(e, false)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FunctionExpr:
		return r.closure(e)
	case *ast.FuncCallExpr:
		return r.call(e, 1)[0]
	case *ast.LogicalOpExpr:
		return r.logical(e, r.expression)
	case *ast.RelationalOpExpr:
		r.comparison(e)
	case *ast.ArithmeticOpExpr:
		r.expression(e.Lhs)
		r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		r.expression(e.Lhs)
		r.expression(e.Rhs)
	case *ast.UnaryNotOpExpr:
		r.tested(e.Expr)
	case *ast.UnaryMinusOpExpr:
		r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		r.expression(e.Expr)
	}
	return noNode
}

// tested is expression for a value that the script knows may be nil.
func (r *reader) tested(value ast.Expr) node {
	defer r.leave()
	if !r.enter() {
		return noNode
	}
	switch e := value.(type) {
	case *ast.IdentExpr, *ast.AttrGetExpr:
		return r.variable(e, true)
	case *ast.LogicalOpExpr:
		return r.logical(e, r.tested)
	}
	return r.expression(value)
}

func (r *reader) logical(e *ast.LogicalOpExpr, readRight func(ast.Expr) node) node {
	left := r.tested(e.Lhs)
	right := readRight(e.Rhs)
	if e.Operator == "and" || left == noNode {
		return right
	}
	either := r.newNode()
	r.move(left, either)
	r.move(right, either)
	return either
}

func (r *reader) comparison(e *ast.RelationalOpExpr) {
	read := r.expression
	// `x ~= false` is how a switch that is on by default is read.
	isDefault := e.Operator == "~=" && is[*ast.FalseExpr](e.Rhs)
	if isDefault || is[*ast.NilExpr](e.Lhs) || is[*ast.NilExpr](e.Rhs) {
		read = r.tested
	}
	read(e.Lhs)
	read(e.Rhs)
}

// variable reads a local, a global or a field.
func (r *reader) variable(value ast.Expr, isTested bool) node {
	if local := r.localOf(value); local != nil {
		return local.node
	}
	var access Access
	switch e := value.(type) {
	case *ast.IdentExpr:
		access = r.global(e)
	case *ast.AttrGetExpr:
		access = r.field(r.expression(e.Object), e.Key)
		access.Spelling = spelling(e)
	}
	access.IsTested = isTested
	access.Feeds = r.target
	access.isOwnDefault = isTested && r.target != "" && spelling(value) == r.target
	return r.read(access)
}

func (r *reader) localOf(value ast.Expr) *Local {
	if name, ok := value.(*ast.IdentExpr); ok {
		return r.locals[name.Value]
	}
	return nil
}

func (r *reader) global(name *ast.IdentExpr) Access {
	return Access{owner: globalsNode, Name: name.Value, Line: name.Line(), IsGlobal: true, Locals: r.innermost}
}

func (r *reader) field(owner node, key ast.Expr) Access {
	access := Access{owner: owner, Line: key.Line()}
	if name, ok := key.(*ast.StringExpr); ok {
		access.Name = name.Value
		return access
	}
	r.expression(key)
	local := r.localOf(key)
	access.isPosition = isArithmetic(key) || local != nil && local.isCounter
	return access
}

func isArithmetic(value ast.Expr) bool {
	return is[*ast.NumberExpr](value) || is[*ast.ArithmeticOpExpr](value) ||
		is[*ast.UnaryLenOpExpr](value) || is[*ast.UnaryMinusOpExpr](value)
}

func (r *reader) read(access Access) node {
	access.value = r.newNode()
	r.accesses = append(r.accesses, access)
	return access.value
}

func (r *reader) write(access Access, value node) {
	if access.isPosition && value == noNode {
		return // Leaving these out makes a long list of data cost nothing.
	}
	access.IsWrite = true
	access.value = value
	r.accesses = append(r.accesses, access)
}

func (r *reader) constructor(e *ast.TableExpr) node {
	table := r.newNode()
	r.tables = append(r.tables, Constructor{Line: e.Line(), Numbers: shortList(e), node: table})
	for _, field := range e.Fields {
		access := Access{owner: table, isPosition: true}
		if field.Key != nil {
			access = r.field(table, field.Key)
		}
		access.InConstructor = true
		if word, ok := field.Value.(*ast.StringExpr); ok {
			access.Word = word.Value
		}
		r.write(access, r.expression(field.Value))
	}
	return table
}

func shortList(e *ast.TableExpr) (numbers []float64) {
	if len(e.Fields) > maxShortList {
		return nil
	}
	for _, field := range e.Fields {
		if field.Key != nil || is[*ast.TableExpr](field.Value) || is[*ast.StringExpr](field.Value) {
			return nil
		}
		n := math.NaN()
		if numeral, ok := field.Value.(*ast.NumberExpr); ok {
			n, _ = number.Parse(numeral.Value)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// values reads a list of expressions. A call in the last place fills it up to the wanted length.
func (r *reader) values(list []ast.Expr, wanted int) (read values) {
	for i, value := range list {
		isLast := i == len(list)-1
		lastCall, isCall := value.(*ast.FuncCallExpr)
		switch {
		case isLast && isCall:
			read.list = append(read.list, r.call(lastCall, max(wanted-i, 1))...)
		case isLast && is[*ast.Comma3Expr](value):
			read.rest = r.expression(value)
		default:
			read.list = append(read.list, r.expression(value))
		}
	}
	return read
}

// call returns a node for each of the wanted results.
func (r *reader) call(e *ast.FuncCallExpr, wanted int) []node {
	c := call{results: make([]node, wanted)}
	for i := range c.results {
		c.results[i] = r.newNode()
	}
	if e.Func != nil {
		c.callee = r.expression(e.Func)
	} else {
		receiver := r.expression(e.Receiver)
		c.callee = r.read(Access{owner: receiver, Name: e.Method, Line: e.Line()})
		c.arguments.list = []node{receiver}
	}
	if len(e.Args) == 1 && isName(e.Func, "type") {
		r.tested(e.Args[0])
		return c.results
	}
	arguments := r.values(e.Args, 0)
	c.arguments = values{append(c.arguments.list, arguments.list...), arguments.rest}
	r.calls = append(r.calls, c)

	switch {
	case isName(e.Func, "require") && len(e.Args) > 0:
		r.require(e.Args[0], c.results[0])
	case isName(e.Func, "pcall") && len(e.Args) > 1 && isName(e.Args[0], "require") && wanted > 1:
		r.require(e.Args[1], c.results[1])
	}
	return c.results
}

func (r *reader) require(module ast.Expr, result node) {
	if name, ok := module.(*ast.StringExpr); ok {
		r.requires = append(r.requires, requirement{name.Value, result})
	}
}

func isName(value ast.Expr, name string) bool {
	identifier, ok := value.(*ast.IdentExpr)
	return ok && identifier.Value == name
}

func is[Node any](node any) bool {
	_, ok := node.(Node)
	return ok
}
