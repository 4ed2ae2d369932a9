package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
)

// Require loads a module, as a script's require does. Use it inside Protect.
func (m *VM) Require(name string) lua.LValue {
	m.Spend(10 + len(name))
	if library := m.builtIn[name]; library != nil {
		return library
	}
	from := m.requirer()
	c := m.program.resolve(from, name)
	if c == nil {
		m.Fail("module '%s' not found: %s", name, m.program.whyNotFound(from, name))
	}
	return m.module(c, name)
}

// LoadMod runs a mod's first file. Use it inside Protect.
func (m *VM) LoadMod(mod string) { m.module(m.program.entries[mod], mod) }

// requirer returns the file of the innermost script, or nil if that makes no difference.
func (m *VM) requirer() *chunk {
	if len(m.program.mods) == 0 {
		return nil
	}
	for f := range m.frames() {
		if f.file != "" {
			return m.program.chunks[text.Fold(f.file)]
		}
	}
	return nil
}

func (m *VM) module(c *chunk, name string) lua.LValue {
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
	outerMod := m.loadingMod
	m.modules[c], m.loadingMod = nil, c.mod
	defer func() {
		if m.modules[c], m.loadingMod = value, outerMod; value == nil {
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
