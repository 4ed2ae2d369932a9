package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Functions are Go functions for scripts. Each reads its arguments from the VM,
// pushes its results and returns their number.
type Functions map[string]func() int

// Define puts functions into a table, and returns the table.
func (m *VM) Define(into *lua.LTable, functions Functions) *lua.LTable {
	for name, body := range functions {
		m.Tables.Set(table.Of(into), lua.LString(name), m.function(body))
	}
	return into
}

func (m *VM) function(body func() int) *lua.LFunction {
	return m.L.NewFunction(func(*lua.LState) int { return body() })
}

// openLibraries makes the globals. None of gopher-lua's library is opened, so
// a later version of it cannot add to what scripts can reach.
func (m *VM) openLibraries() {
	globals := m.Define(m.L.G.Global, m.baseLibrary())
	if m.program.Edition() != script.FirstEdition {
		m.Define(globals, m.loadLibrary())
	}
	strings := m.Define(m.NewTable(), m.stringLibrary())
	maths := m.Define(m.NewTable(), m.mathLibrary())
	maths.RawSetString("pi", lua.LNumber(math.Pi))
	maths.RawSetString("huge", lua.LNumber(math.Inf(1)))

	m.libraries = map[string]lua.LValue{
		"_G":     globals,
		"math":   maths,
		"string": strings,
		"table":  m.Define(m.NewTable(), m.tableLibrary()),
	}
	for name, library := range m.libraries {
		globals.RawSetString(name, library)
	}
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))

	m.stringMetatable = table.Of(m.NewTable())
	m.stringMetatable.Lua().RawSetString("__index", strings)
}
