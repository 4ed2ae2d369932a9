package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// GraftNewFields gives live every named field that after has and before has
// not, at any depth, unless live has a value there already.
func (m *VM) GraftNewFields(live *lua.LTable, before, after State) error {
	oldRoot, newRoot := m.L.CreateTable(0, 0), m.L.CreateTable(0, 0)
	if _, err := m.decode(before, oldRoot); err != nil {
		return err
	}
	decoded, err := m.decode(after, newRoot)
	if err != nil {
		return err
	}
	grafts, counterparts := m.findGrafts(live, oldRoot, newRoot)

	// A new field may point at a table that the run has its own version of.
	own := func(value lua.LValue) lua.LValue {
		if table, ok := value.(*lua.LTable); ok && counterparts[table] != nil {
			return counterparts[table]
		}
		return value
	}
	for _, table := range decoded.tables {
		if counterparts[table] == nil {
			replaceAll(table, own)
		}
	}
	for _, g := range grafts {
		g.onto.RawSet(g.key, own(g.value))
	}
	return nil
}

type graft struct {
	onto       *lua.LTable
	key, value lua.LValue
}

// findGrafts walks the three trees side by side. It also returns, for each new
// table that it meets, the live table in the same place.
func (m *VM) findGrafts(live, oldRoot, newRoot *lua.LTable) (grafts []graft, counterparts map[*lua.LTable]*lua.LTable) {
	type place struct{ live, old, new *lua.LTable }
	counterparts = map[*lua.LTable]*lua.LTable{newRoot: live}
	nothing := m.L.CreateTable(0, 0)
	for queue := []place{{live, oldRoot, newRoot}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for key, value := range Entries(at.new) {
			liveValue, oldValue := at.live.RawGet(key), at.old.RawGet(key)
			if key.Type() == lua.LTString && liveValue == lua.LNil && oldValue == lua.LNil {
				grafts = append(grafts, graft{at.live, key, value})
			}
			newTable, _ := value.(*lua.LTable)
			liveTable, _ := liveValue.(*lua.LTable)
			if newTable == nil || liveTable == nil || counterparts[newTable] != nil || m.names.of[newTable] != "" {
				continue
			}
			oldTable, ok := oldValue.(*lua.LTable)
			if !ok {
				oldTable = nothing
			}
			counterparts[newTable] = liveTable
			queue = append(queue, place{liveTable, oldTable, newTable})
		}
	}
	return grafts, counterparts
}

// replaceAll passes every key and value of a table through replace.
func replaceAll(table *lua.LTable, replace func(lua.LValue) lua.LValue) {
	t := innardsOf(table)
	original := *t
	t.reset(len(original.array), original.fieldCount())
	t.Metatable = original.Metatable
	for key, value := range Entries(original.table()) {
		table.RawSet(replace(key), replace(value))
	}
}
