package vm

import (
	"fmt"
	"iter"
	"maps"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// namedTables belong to the code and not to the data. They are saved by name,
// so restored data points at the new VM's versions of them.
type namedTables struct {
	byName map[string]*lua.LTable
	names  map[*lua.LTable]string
}

const classPrefix = "class "

// NameTable has a table saved by name, and not by what it holds.
func (m *VM) NameTable(name string, table *lua.LTable) {
	m.named.byName[name] = table
	m.named.names[table] = name
}

// TableName returns the name that a table is saved by, or "".
func (m *VM) TableName(table *lua.LTable) string { return m.named.names[table] }

// NamedTables yields each table that is saved by a name, with that.
func (m *VM) NamedTables() iter.Seq2[string, *lua.LTable] { return maps.All(m.named.byName) }

// NamedTable returns nil for an unknown name. The class of a mod that is off gets an
// empty table in its place, so its instances wait in the state until the mod is back.
func (m *VM) NamedTable(name string) *lua.LTable {
	if m.named.byName[name] == nil && m.isClassOfAbsentMod(name) {
		m.NameTable(name, m.NewTable())
	}
	return m.named.byName[name]
}

func (m *VM) isClassOfAbsentMod(name string) bool {
	class, isClass := strings.CutPrefix(name, classPrefix)
	mod, _ := script.SplitModFile(class)
	return isClass && mod != "" && m.program.ModEntry(mod) == nil
}

// RegisterClass lets saved tables have metatable as theirs. Each mod has names of its own.
func (m *VM) RegisterClass(name string, metatable *lua.LTable) error {
	fullName := classPrefix + script.ModFile(m.loadingMod, name)
	if taken := m.named.byName[fullName]; taken != nil && taken != metatable {
		return fmt.Errorf("another class is already called %q", name)
	}
	m.NameTable(fullName, metatable)
	return nil
}

// ClassName returns the name that a table was registered with, if it is a class.
func (m *VM) ClassName(table *lua.LTable) (name string, isClass bool) {
	return strings.CutPrefix(m.TableName(table), classPrefix)
}
