package inspect

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
)

// GlobalDifferences compares one global of two VMs, which may run different programs, and returns at most so many differences.
// It leaves out what is inside classes and the host's own tables, since that is code.
func GlobalDifferences(ours, theirs *vm.VM, name string, limit int) []Difference {
	c := newComparison(ours, theirs, limit)
	for tableName, ourTable := range ours.NamedTables() {
		if theirTable := theirs.NamedTable(tableName); theirTable != nil {
			c.firstVisit(ourTable, theirTable)
		}
	}
	global := func(m *vm.VM) lua.LValue { return m.L.G.Global.RawGetString(name) }
	c.compareState(routeFrom("global", name), global(ours), global(theirs))
	return c.found
}
