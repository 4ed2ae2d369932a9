// Package trace finds values in the state of a VM, and follows one through the writes of the running scripts.
// It runs no Lua itself, and changes nothing.
package trace

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/number"
	"windfall/host/internal/vm/table"
)

// stateName is the global that every path starts from.
const stateName = "state"

// maxPathLength is in bytes. docs/reference/why.md states it.
const maxPathLength = 2000

// Path is the keys that lead from state to a value. Each is a string, a number or a boolean, so a path means the same in any VM.
type Path []lua.LValue

// PathOf returns the path of some keys, unless one of them is a table or the like.
func PathOf(keys []lua.LValue) (path Path, ok bool) {
	return keys, !slices.ContainsFunc(keys, vm.HasIdentity)
}

// ParsePath reads a path as Lua writes it, such as state.objects[3].x.
func ParsePath(source string) (Path, error) {
	if len(source) > maxPathLength {
		return nil, fmt.Errorf("a path may have at most %d bytes", maxPathLength)
	}
	malformed := fmt.Errorf(`%.80q is no path; write one such as state.lives, state.objects[3].x or state.seen["a b"]`, source)
	statements, err := parse.Parse(strings.NewReader("return "+source), "")
	if err != nil || len(statements[0].(*ast.ReturnStmt).Exprs) != 1 {
		return nil, malformed
	}
	path := Path{}
	for at := statements[0].(*ast.ReturnStmt).Exprs[0]; ; {
		switch e := at.(type) {
		case *ast.AttrGetExpr:
			key := literal(e.Key)
			if key == nil {
				return nil, malformed
			}
			path = slices.Insert(path, 0, key)
			at = e.Object
		case *ast.IdentExpr:
			if e.Value != stateName {
				meant := slices.Insert(path, 0, lua.LValue(lua.LString(e.Value)))
				return nil, errors.New("only state has a past, so a path starts there, as in " + text.Shorten(meant.String(), 80))
			}
			return path, nil
		default:
			return nil, malformed
		}
	}
}

// literal returns nil for an expression that is no string, number or boolean.
func literal(expression ast.Expr) lua.LValue {
	switch e := expression.(type) {
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.NumberExpr:
		if n, ok := number.Parse(e.Value); ok {
			return lua.LNumber(n)
		}
	case *ast.UnaryMinusOpExpr:
		if n, ok := literal(e.Expr).(lua.LNumber); ok {
			return 0 - n
		}
	}
	return nil
}

// String writes the whole path as Lua, which ParsePath reads back.
func (p Path) String() string {
	var out strings.Builder
	out.WriteString(stateName)
	for _, key := range p {
		if step := vm.PathStep(key); strings.HasPrefix(step, ".") && !isKeyword(step[1:]) {
			out.WriteString(step)
		} else {
			out.WriteString("[" + Source(key) + "]")
		}
	}
	return out.String()
}

// RowPath returns the path as an outline writes it, which shortens a long key.
func (p Path) RowPath() string {
	written := stateName
	for _, key := range p {
		written += vm.PathStep(key)
	}
	return written
}

func isKeyword(name string) bool {
	const keywords = " and break do else elseif end false for function goto if in local nil not or repeat return then true until while "
	return strings.Contains(keywords, " "+name+" ")
}

// Source writes a string, a number or a boolean as Lua that gives exactly that value.
func Source(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return quoted(string(v))
	case lua.LNumber:
		exact := strconv.FormatFloat(float64(v), 'g', -1, 64)
		if special, isSpecial := map[string]string{"+Inf": "1e999", "-Inf": "-1e999", "NaN": "0/0"}[exact]; isSpecial {
			return special
		}
		if short, _ := number.Parse(vm.Text(v)); short != float64(v) {
			return exact
		}
	}
	return vm.Text(value)
}

func quoted(s string) string {
	isPrintable := text.Printable(s) == s
	var out strings.Builder
	for _, b := range []byte(s) {
		switch {
		case b == '"' || b == '\\':
			out.WriteString(`\` + string(b))
		case b < ' ' || b > '~' && !isPrintable:
			fmt.Fprintf(&out, `\%03d`, b)
		default:
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}

// To returns the path that goes on by some keys.
func (p Path) To(keys ...lua.LValue) Path { return slices.Concat(p, keys) }

// GoesThroughList reports whether one of the keys is a number.
func (p Path) GoesThroughList() bool {
	return slices.ContainsFunc(p, func(key lua.LValue) bool { return key.Type() == lua.LTNumber })
}

// EntersClosure reports whether one of the keys is the variable of a function. No Lua can follow such a path.
func (p Path) EntersClosure() bool { return slices.ContainsFunc(p, vm.IsUpvalueKey) }

// Equal reports whether two paths have the same keys.
func (p Path) Equal(other Path) bool { return slices.Equal(p, other) }

// ValueIn returns what the path leads to, or lua.LNil. It asks no metatable. A part of a host object is a copy.
func (p Path) ValueIn(m *vm.VM) lua.LValue {
	value := m.L.G.Global.RawGetString(stateName)
	for i, key := range p {
		if object := vm.ObjectOf(value); object != nil {
			return object.Part(m, p[i:])
		}
		value, _ = entryOf(m, value, key)
	}
	return value
}

// entryOf returns a field of a table, or a variable of a closure. Any other owner has no entries.
func entryOf(m *vm.VM, owner, key lua.LValue) (entry lua.LValue, hasEntries bool) {
	switch owner := owner.(type) {
	case *lua.LTable:
		return table.Of(owner).Get(key), true
	case *lua.LFunction:
		for name, value := range m.Upvalues(owner) {
			if name == key {
				return value, true
			}
		}
		return lua.LNil, true
	}
	return lua.LNil, false
}

// Suggest returns words that name a field which the path may have been meant for, or none.
func (p Path) Suggest(m *vm.VM) string {
	for i, key := range p {
		parent, isTable := p[:i].ValueIn(m).(*lua.LTable)
		if isTable && key.Type() == lua.LTString && table.Of(parent).Get(key) == lua.LNil {
			return text.Suggest(vm.Text(key), slices.Sorted(maps.Keys(table.Of(parent).Named())))
		}
	}
	return ""
}
