package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Layout is a table constructor. Its literals are kept here and not in the
// code, so that a table of data may be of any length.
type Layout struct {
	Items  []Slot
	Fields []FieldSlots
	// Arguments is how many values are computed. Any that Construct gets after
	// them are further items, from a call or ... in the last place.
	Arguments int
	// Packed says that the computed values come in one list, to spare registers.
	Packed bool
}

// FieldSlots is an entry with a key.
type FieldSlots struct {
	Key, Value Slot
	// Stored is how many items Lua has stored by now. It stores them fifty at a
	// time, and the later ones overwrite this entry if they have its key.
	Stored int
}

// Slot is a literal, else a constructor of only literals, else the argument
// with that number, from 1.
type Slot struct {
	Literal  lua.LValue
	Nested   *Layout
	Argument int
}

const maxUnpacked = 16

// constructor is a layout and the code for its arguments.
type constructor struct {
	*Layout
	arguments []ast.Expr
	more      ast.Expr
}

func (r *rewriter) layout(e *ast.TableExpr) *constructor {
	c := &constructor{Layout: &Layout{}}
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			c.Fields = append(c.Fields, FieldSlots{r.slot(c, field.Key), r.slot(c, field.Value), len(c.Items) / 50 * 50})
		case i == len(e.Fields)-1 && givesMany(field.Value):
			c.more = r.expression(field.Value)
		default:
			c.Items = append(c.Items, r.slot(c, field.Value))
		}
	}
	return c
}

func givesMany(value ast.Expr) bool {
	switch e := value.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func (r *rewriter) slot(c *constructor, value ast.Expr) Slot {
	if inner, ok := value.(*ast.TableExpr); ok {
		r.enter(inner)
		defer r.leave()
		nested := r.layout(inner)
		if nested.arguments == nil && nested.more == nil {
			return Slot{Nested: nested.Layout}
		}
		value = r.construct(nested)
	} else {
		value = r.rewrite(value)
	}
	switch e := value.(type) {
	case *ast.NilExpr:
		return Slot{Literal: lua.LNil}
	case *ast.TrueExpr, *ast.FalseExpr:
		return Slot{Literal: lua.LBool(is[*ast.TrueExpr](e))}
	case *ast.NumberExpr:
		return Slot{Literal: lua.LNumber(valueOf(e))}
	case *ast.StringExpr:
		return Slot{Literal: lua.LString(e.Value)}
	}
	c.arguments = append(c.arguments, single(value))
	return Slot{Argument: len(c.arguments)}
}

func (r *rewriter) construct(c *constructor) ast.Expr {
	c.Arguments, c.Packed = len(c.arguments), len(c.arguments) > maxUnpacked
	arguments := []ast.Expr{r.embed(&lua.LUserData{Value: c.Layout})}
	if c.Packed {
		// With keys, each value is stored at once, and by a path that gopher-lua gets right.
		list := at(r, &ast.TableExpr{})
		for i, value := range c.arguments {
			list.Fields = append(list.Fields, &ast.Field{Key: r.numeral(i + 1), Value: value})
		}
		arguments = append(arguments, list)
	} else {
		arguments = append(arguments, c.arguments...)
	}
	if c.more != nil {
		arguments = append(arguments, c.more)
	}
	return r.operate(r.Operators.Construct, r.siteOf(), arguments...)
}
