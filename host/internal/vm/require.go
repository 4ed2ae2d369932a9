package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// Require loads a module, as a script's require does. Use it inside Protect.
func (m *VM) Require(name string) lua.LValue {
	m.Spend(10 + len(name))
	if library := m.libraries[name]; library != nil {
		return library
	}
	from := m.requiringFile()
	file := m.program.Resolve(from, name)
	if file == nil {
		m.Fail("module '%s' not found: %s", name, m.program.WhyNotFound(from, name))
	}
	return m.requireFile(file, name)
}

// RequireFile is Require for a file that is known. Use it inside Protect.
func (m *VM) RequireFile(file *script.File) { m.requireFile(file, file.ModuleName()) }

// LoadedModule returns what a file returned, or nil if it has not been loaded.
func (m *VM) LoadedModule(file *script.File) lua.LValue { return m.modules[file] }

// requiringFile returns the file of the innermost script, or nil if that makes no difference.
func (m *VM) requiringFile() *script.File {
	if len(m.program.Mods()) == 0 {
		return nil
	}
	for f := range m.frames() {
		if f.source != nil {
			return f.source
		}
	}
	return nil
}

func (m *VM) requireFile(file *script.File, name string) lua.LValue {
	if file.Fault != nil {
		m.fatal = file.Fault
		panic(thrown{lua.LNil})
	}
	value, started := m.modules[file]
	if !started && m.catalog != nil {
		return m.loadLate(file, name)
	}
	if !started {
		return m.load(file, name)
	}
	if value == nil {
		m.Fail("module '%s' is required while it is still loading: two modules require each other", name)
	}
	return value
}

func (m *VM) load(file *script.File, name string) lua.LValue {
	m.tracker.giveUp()
	outerMod := m.loadingMod
	m.loadingMod = file.Mod
	m.modules[file] = nil
	defer func() {
		m.loadingMod = outerMod
		// A module that raised an error may be required again.
		if m.modules[file] == nil {
			delete(m.modules, file)
		}
	}()
	// Every fresh VM loads its modules again, and that must not use up the run's random numbers.
	restoreRandom := m.UseRandomStream("module " + file.Path)
	defer restoreRandom()

	arguments := []lua.LValue{lua.LString(name)}
	if file.IsBuiltIn {
		isLoading := func(*lua.LState) int { return m.Push(lua.LBool(m.catalog == nil)) }
		arguments = append(arguments, m.L.NewFunction(isLoading))
	}
	value := m.Call(m.L.NewFunctionFromProto(file.Code.Proto), arguments...)
	if value == lua.LNil {
		value = lua.LTrue
	}
	m.modules[file] = value
	return value
}
