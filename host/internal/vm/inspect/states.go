package inspect

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
)

// GlobalDifferences compares one global of two VMs, which may run different programs, and returns at most so many differences.
// It leaves out what is inside classes and the host's own tables, since that is code.
func GlobalDifferences(ours, theirs *vm.VM, name string, limit int) []Difference {
	c := newComparison(ours, theirs, limit)
	if ours.Catalog() != nil && theirs.Catalog() != nil {
		c.counterparts = ours.Catalog().CounterpartsIn(theirs.Catalog())
	}
	for tableName, ourTable := range ours.NamedTables() {
		if theirTable := theirs.NamedTable(tableName); theirTable != nil {
			c.firstVisit(ourTable, theirTable)
		}
	}
	global := func(m *vm.VM) lua.LValue { return m.L.G.Global.RawGetString(name) }
	c.compareState(routeFrom("global", name), global(ours), global(theirs))
	return c.found
}

// heldItems returns nil unless the programs differ, and a state has both tables as references to what was loaded.
func (c *comparison) heldItems(at *route, ours, theirs *lua.LTable) (ourItem, theirItem *closure.Item) {
	if c.counterparts == nil {
		return nil, nil
	}
	ourItem, theirItem = c.ours.Catalog().Find(ours), c.theirs.Catalog().Find(theirs)
	if ourItem == nil || theirItem == nil || !at.isAsLoaded && c.ours.Catalog().IsPlain(ourItem) {
		return nil, nil
	}
	return ourItem, theirItem
}

// mayBeSameTable is false where one run holds a class, say, and the other run another.
func (c *comparison) mayBeSameTable(at *route, ours, theirs *lua.LTable) bool {
	ourItem, theirItem := c.heldItems(at, ours, theirs)
	return ourItem == nil || at.isAsLoaded || c.counterparts.MayBeSameItem(ourItem, theirItem)
}

// routesInto is for compareEntries. Of a loaded table, only what the runs have changed is state, and the rest is code.
func (c *comparison) routesInto(pair tablePair) func(key lua.LValue) *route {
	ourItem, theirItem := c.heldItems(pair.route, pair.ours.Lua(), pair.theirs.Lua())
	if ourItem == nil {
		return pair.route.to
	}
	ourChanges, theirChanges := ourItem.Changes(), theirItem.Changes()
	return func(key lua.LValue) *route {
		at := pair.route.to(key)
		at.isAsLoaded = !ourChanges.Touches(key) && !theirChanges.Touches(key)
		areTables := pair.ours.Get(key).Type() == lua.LTTable && pair.theirs.Get(key).Type() == lua.LTTable
		if at.isAsLoaded && !areTables {
			return nil
		}
		return at
	}
}
