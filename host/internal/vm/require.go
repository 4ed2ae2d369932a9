package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// Require loads a module, as a script's require does. Use it inside Protect.
func (m *VM) Require(name string) lua.LValue {
	m.Spend(10 + len(name))
	if library := m.builtIn[name]; library != nil {
		return library
	}
	c := m.program.module(name)
	if c == nil {
		paths := modulePaths(name)
		m.Fail("module '%s' not found: there is no %s or %s", name, paths[0], paths[1])
	}
	if c.fault != nil {
		m.fatal = c.fault
		panic(thrown{lua.LNil})
	}
	value, known := m.modules[c]
	if !known {
		return m.load(c, name)
	}
	if value == nil {
		m.Fail("module '%s' is required while it is still loading: two modules require each other", name)
	}
	return value
}

func (m *VM) load(c *chunk, name string) (value lua.LValue) {
	m.modules[c] = nil
	defer func() {
		if m.modules[c] = value; value == nil {
			delete(m.modules, c) // it raised an error, and may be tried again
		}
	}()
	// Every fresh VM loads its modules again, and that must not disturb the run.
	defer m.BorrowRandom("module " + c.path)()
	if value = m.Call(m.L.NewFunctionFromProto(c.code.Proto), lua.LString(name)); value == lua.LNil {
		value = lua.LTrue
	}
	return value
}
