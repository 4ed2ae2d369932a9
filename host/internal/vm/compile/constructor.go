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

// Slot says where a value comes from. One field is set: a literal, a constructor
// of only literals, or the number of an argument, counted from 1.
type Slot struct {
	Literal  lua.LValue
	Nested   *Layout
	Argument int
}

const (
	// itemsPerStore is how many items of a constructor Lua stores at a time.
	itemsPerStore = 50
	// maxUnpacked is the most computed values that are passed one by one.
	maxUnpacked = 16
)

// constructor is a layout and the code for its arguments.
type constructor struct {
	*Layout
	arguments []ast.Expr
	// more is a call or ... in the last place, which may give any number of items.
	more ast.Expr
}

func (r *rewriter) layout(e *ast.TableExpr) *constructor {
	c := &constructor{Layout: &Layout{}}
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			key := r.slot(c, field.Key)
			value := r.slot(c, field.Value)
			stored := len(c.Items) - len(c.Items)%itemsPerStore
			c.Fields = append(c.Fields, FieldSlots{Key: key, Value: value, Stored: stored})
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
	c.arguments = append(c.arguments, singleValue(value))
	return Slot{Argument: len(c.arguments)}
}

func (r *rewriter) construct(c *constructor) ast.Expr {
	c.Arguments = len(c.arguments)
	c.Packed = len(c.arguments) > maxUnpacked
	arguments := []ast.Expr{r.embed(&lua.LUserData{Value: c.Layout})}
	if c.Packed {
		// With keys, each value is stored at once, and by a path that gopher-lua gets right.
		list := onCurrentLine(r, &ast.TableExpr{})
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
	return r.callOperator(r.Operators.Construct, r.siteOf(), arguments...)
}
