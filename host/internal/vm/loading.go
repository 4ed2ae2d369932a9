package vm

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// LoadScripts runs the top level of the rules, and then of each mod. All that they have made by then is in the
// VM's catalog, but for the table in the global called stateName, which belongs to the run.
func (m *VM) LoadScripts(stateName string) error {
	roots := m.hostRoots()
	err := m.Protect(func() error {
		m.Require(script.MainModule)
		for _, mod := range m.program.Mods() {
			m.requireFile(m.program.ModEntry(mod), mod)
		}
		return nil
	})
	if err != nil || m.program.Edition() == script.FirstEdition {
		return err
	}
	globals := m.L.G.Global
	m.stateName = stateName
	byKey := func(a, b *script.File) int { return cmp.Compare(a.Key(), b.Key()) }
	for _, file := range slices.SortedFunc(maps.Keys(m.modules), byKey) {
		roots = append(roots, closure.ModuleRoot(file, m.modules[file]))
	}
	for _, name := range slices.Sorted(maps.Keys(m.named.byName)) {
		roots = append(roots, closure.Root{Name: name, Value: m.named.byName[name]})
	}
	hasName := func(t *lua.LTable) bool { return m.TableName(t) != "" }
	m.catalog = closure.NewCatalog(m.program, globals, roots, globals.RawGetString(stateName), hasName)
	return nil
}

// Catalog lists what the scripts made while they loaded. It is nil if no state may refer to that.
func (m *VM) Catalog() *closure.Catalog { return m.catalog }

// Upvalues yields the variables that are saved with a function, each under its UpvalueKey.
func (m *VM) Upvalues(function *lua.LFunction) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for _, variable := range m.catalog.OwnVariables(function) {
			if !yield(UpvalueKey(variable.Name), variable.Cell.Value()) {
				return
			}
		}
	}
}

// hostRoots names the host's functions before a script can move them, so that math.floor is always math.floor.
func (m *VM) hostRoots() []closure.Root {
	roots := []closure.Root{
		{Name: "_G", Value: m.L.G.Global},
		{Name: "pairs()", Value: m.iterators.pairs},
		{Name: "ipairs()", Value: m.iterators.ipairs},
		{Name: `getmetatable("")`, Value: m.stringMetatable.Lua()},
	}
	if m.typedGlobals != nil {
		roots = append(roots, closure.Root{Name: "(console)", Value: m.typedGlobals})
	}
	addFunctions := func(prefix string, owner lua.LValue) {
		if t, isTable := owner.(*lua.LTable); isTable {
			for name, value := range table.Of(t).All() {
				if value.Type() == lua.LTFunction {
					roots = append(roots, closure.Root{Name: prefix + Text(name), Value: value})
				}
			}
		}
	}
	addFunctions("", m.L.G.Global)
	for name, value := range table.Of(m.L.G.Global).All() {
		addFunctions(Text(name)+".", value)
	}
	for _, kind := range m.kinds {
		addFunctions(kind.Name+":", kind.metatable.RawGetString("__index"))
	}
	return roots
}

// loadLate loads a module that a function requires, and adds what it makes to the catalog.
func (m *VM) loadLate(file *script.File, name string) lua.LValue {
	globals := table.Of(m.L.G.Global)
	if m.ofRun == nil {
		m.ofRun = m.catalog.Reach(globals.Get(lua.LString(m.stateName)))
		defer func() { m.ofRun = nil }()
	}
	globalsBefore := maps.Clone(globals.Named())
	value := m.load(file, name)

	module := closure.ModuleRoot(file, value)
	roots := []closure.Root{module}
	for _, global := range slices.Sorted(maps.Keys(globals.Named())) {
		if now := globals.Named()[global]; now != globalsBefore[global] && global != m.stateName {
			roots = append(roots, closure.Root{Name: global + " of " + module.Name, Value: now})
		}
	}
	m.catalog.AddLateModule(file, roots, m.ofRun)
	return value
}
