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

// RegisterClass lets saved tables have metatable as theirs.
func (m *VM) RegisterClass(name string, metatable *lua.LTable) error {
	if taken := m.names.tables[classPrefix+name]; taken != nil && taken != metatable {
		return fmt.Errorf("another class is already called %q", name)
	}
	m.Name(classPrefix+name, metatable)
	return nil
}

func (m *VM) isClass(table *lua.LTable) bool {
	return strings.HasPrefix(m.names.of[table], classPrefix)
}
