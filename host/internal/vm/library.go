package vm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// openLibraries builds the globals from a list of what is safe, so nothing
// that gopher-lua adds later can slip in.
func (m *VM) openLibraries() {
	L := m.L
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		L.Push(L.NewFunction(open))
		L.Call(0, 0)
	}
	stock, globals := L.G.Global, L.NewTable()
	for _, name := range []string{
		"_VERSION", "assert", "error", "getmetatable", "ipairs", "math", "pcall", "rawequal", "rawget", "rawset",
		"select", "setmetatable", "string", "table", "tonumber", "type", "unpack", "xpcall",
	} {
		globals.RawSetString(name, stock.RawGetString(name))
	}
	globals.RawSetString("_G", globals)
	L.G.Global, L.Env = globals, globals

	next := L.NewFunction(luaNext)
	globals.RawSetString("next", next)
	L.SetFuncs(globals, map[string]lua.LGFunction{
		"pairs": func(L *lua.LState) int {
			return push(L, next, L.CheckTable(1), lua.LNil)
		},
		"print":    m.luaPrint,
		"require":  m.luaRequire,
		"tostring": m.luaToString,
	})

	mathLibrary := globals.RawGetString("math").(*lua.LTable)
	mathLibrary.RawSetString("huge", lua.LNumber(math.Inf(1)))
	L.SetFuncs(mathLibrary, map[string]lua.LGFunction{"random": m.luaRandom, "randomseed": m.luaRandomSeed})
	globals.RawGetString("string").(*lua.LTable).RawSetString("dump", lua.LNil)
}

func push(L *lua.LState, results ...lua.LValue) int {
	for _, result := range results {
		L.Push(result)
	}
	return len(results)
}

func luaNext(L *lua.LState) int {
	key, value, ok := innardsOf(L.CheckTable(1)).next(L.Get(2))
	if !ok {
		L.RaiseError("invalid key to 'next'")
	}
	if key == lua.LNil {
		return push(L, lua.LNil)
	}
	return push(L, key, value)
}

func (m *VM) luaPrint(L *lua.LState) int {
	words := make([]string, L.GetTop())
	m.printed++
	for i := range words {
		words[i] = Text(m.toString(L.Get(i + 1)))
		m.printed += len(words[i])
	}
	if m.printed > maxPrintedBytes {
		m.abort(fmt.Sprintf("printed more than %d MiB at once", maxPrintedBytes>>20))
	}
	m.print(strings.Join(words, "\t"))
	return 0
}

func (m *VM) luaToString(L *lua.LState) int { return push(L, m.toString(L.CheckAny(1))) }

func (m *VM) toString(value lua.LValue) lua.LValue {
	if method := m.L.GetMetaField(value, "__tostring"); method != lua.LNil {
		return m.Call(method, value)
	}
	return lua.LString(Text(value))
}

// Text writes a value as Lua 5.1 does, except that a table or a function is
// only its type: an address would differ from run to run.
func Text(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(float64(v), 'g', 14, 64), "+"))
	case lua.LString, lua.LBool:
		return v.String()
	}
	return value.Type().String()
}

// Describe words a value for an error message.
func Describe(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return fmt.Sprintf("%.40q", string(v))
	case *lua.LTable, *lua.LFunction:
		return "a " + Text(v)
	}
	return Text(value)
}
