package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// DefineTypedGlobals makes what typed lines see: the globals and, under any name that is not one, the loaded module
// of that name. Own functions hide the globals of their names. Call it before the scripts load, so that a state can
// refer to that table, as a function does that a line has left there.
func (m *VM) DefineTypedGlobals(own Functions) {
	metatable := m.Define(m.NewTable(), Functions{"__index": m.luaGlobalOrModule})
	m.Tables.Set(table.Of(metatable), lua.LString("__newindex"), m.L.G.Global)
	m.typedGlobals = m.Define(m.NewTable(), own)
	m.Tables.SetMetatable(table.Of(m.typedGlobals), metatable)
}

// LoadTyped returns the function of a file that is no part of the program, such as a line from the console.
func (m *VM) LoadTyped(file *script.File) *lua.LFunction {
	// The file joins the program, so that a fault can quote it.
	m.program = m.program.With(file)
	function := m.L.NewFunctionFromProto(file.Code.Proto)
	function.Env = m.typedGlobals
	return function
}

func (m *VM) luaGlobalOrModule() int {
	name := m.L.Get(2)
	if value := m.GlobalOrModule(Text(name)); value != lua.LNil {
		return m.Push(value)
	}
	return m.Push(m.index(m.L.G.Global, name))
}

// GlobalOrModule returns what a name means to a typed line, or lua.LNil. It runs no Lua.
// A module of the rules comes before one of a mod, and a later mod's before an earlier one's.
func (m *VM) GlobalOrModule(name string) lua.LValue {
	if value := m.L.G.Global.RawGetString(name); value != lua.LNil {
		return value
	}
	if module := m.modules[m.program.Resolve(nil, name)]; module != nil {
		return module
	}
	for _, mod := range slices.Backward(m.program.Mods()) {
		if module := m.modules[m.program.Resolve(m.program.ModEntry(mod), name)]; module != nil {
			return module
		}
	}
	return lua.LNil
}

// CallForAll is Call with all of the results.
func (m *VM) CallForAll(fn lua.LValue) (results []lua.LValue) {
	below := m.L.GetTop()
	m.L.Push(fn)
	m.callFromGo(0, lua.MultRet)
	for position := below + 1; position <= m.L.GetTop(); position++ {
		results = append(results, m.L.Get(position))
	}
	m.L.SetTop(below)
	return results
}

// ReachedLimit reports whether the latest Protect ended in a fault that pcall cannot catch.
func (m *VM) ReachedLimit() bool { return m.fatal != nil }
