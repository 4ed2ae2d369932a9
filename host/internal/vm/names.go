package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// names holds the tables that belong to the code and not to the data. They are
// saved by name, so restored data points at the new VM's versions of them.
type names struct {
	tables map[string]*lua.LTable
	of     map[*lua.LTable]string
}

const classPrefix = "class "

// Name has a table of the host's saved by name.
func (m *VM) Name(name string, table *lua.LTable) {
	m.names.tables[name], m.names.of[table] = table, name
}

// RegisterClass lets saved tables have metatable as theirs. Each mod has names of its own.
func (m *VM) RegisterClass(name string, metatable *lua.LTable) error {
	fullName := classPrefix + ModFile(m.loadingMod, name)
	if taken := m.names.tables[fullName]; taken != nil && taken != metatable {
		return fmt.Errorf("another class is already called %q", name)
	}
	m.Name(fullName, metatable)
	return nil
}

// named returns nil for an unknown name. The class of a mod that is off gets an
// empty stand-in, so its instances wait in the state until the mod is back.
func (m *VM) named(name string) *lua.LTable {
	if class, ok := strings.CutPrefix(name, classPrefix); ok && m.names.tables[name] == nil {
		if mod, _ := SplitModFile(class); mod != "" && m.program.entries[mod] == nil {
			m.Name(name, m.NewTable())
		}
	}
	return m.names.tables[name]
}

func (m *VM) isClass(table *lua.LTable) bool {
	return strings.HasPrefix(m.names.of[table], classPrefix)
}
