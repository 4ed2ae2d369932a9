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
	return m.define(into, functions, (*tracker).giveUp)
}

// DefinePure is Define for functions that a tracked call may use. Once the scripts have loaded, the results
// of each must depend only on what its arguments lead to, and it must tell Writing of all that it changes.
func (m *VM) DefinePure(into *lua.LTable, functions Functions) *lua.LTable {
	return m.define(into, functions, (*tracker).readArgumentsDeeply)
}

// DefineCaller is Define for functions that do nothing with their arguments but call one with the others.
func (m *VM) DefineCaller(into *lua.LTable, functions Functions) *lua.LTable {
	return m.define(into, functions, (*tracker).readNothing)
}

// defineLibrary is DefinePure for Lua's own library. The few functions that are not pure tell the tracker themselves.
func (m *VM) defineLibrary(into *lua.LTable, functions Functions) *lua.LTable {
	return m.define(into, functions, (*tracker).readArguments)
}

func (m *VM) define(into *lua.LTable, functions Functions, track func(*tracker)) *lua.LTable {
	for name, body := range functions {
		m.Tables.Set(table.Of(into), lua.LString(name), m.function(body, track))
	}
	return into
}

// function makes one that calls track first, if it runs in a tracked call.
func (m *VM) function(body func() int, track func(*tracker)) *lua.LFunction {
	return m.L.NewFunction(func(*lua.LState) int {
		if m.tracker != nil {
			track(m.tracker)
		}
		return body()
	})
}

// openLibraries makes the globals. None of gopher-lua's library is opened, so
// a later version of it cannot add to what scripts can reach.
func (m *VM) openLibraries() {
	globals := m.defineLibrary(m.L.G.Global, m.baseLibrary())
	if m.program.Edition() != script.FirstEdition {
		m.Define(globals, m.loadLibrary())
	}
	strings := m.defineLibrary(m.NewTable(), m.stringLibrary())
	maths := m.defineLibrary(m.NewTable(), m.mathLibrary())
	maths.RawSetString("pi", lua.LNumber(math.Pi))
	maths.RawSetString("huge", lua.LNumber(math.Inf(1)))

	m.libraries = map[string]lua.LValue{
		"_G":     globals,
		"math":   maths,
		"string": strings,
		"table":  m.defineLibrary(m.NewTable(), m.tableLibrary()),
	}
	for name, library := range m.libraries {
		globals.RawSetString(name, library)
	}
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))

	m.stringMetatable = table.Of(m.NewTable())
	m.stringMetatable.Lua().RawSetString("__index", strings)
}
