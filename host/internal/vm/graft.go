package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// GraftNewFields gives live every named field that after has and before has
// not, at any depth, unless live has a value there already.
func (m *VM) GraftNewFields(live *lua.LTable, before, after State) error {
	oldRoot, newRoot := m.NewTable(), m.NewTable()
	if _, err := m.decode(before, oldRoot); err != nil {
		return err
	}
	decoded, err := m.decode(after, newRoot)
	if err != nil {
		return err
	}
	grafts, counterparts := m.findGrafts(live, oldRoot, newRoot)

	// A new field may point at a table or a swarm that the run has its own version of.
	own := func(value lua.LValue) lua.LValue {
		if counterpart := counterparts[value]; counterpart != nil {
			return counterpart
		}
		return value
	}
	for _, t := range decoded.tables {
		if counterparts[t] == nil {
			m.replaceAll(table.Of(t), own)
		}
	}
	for _, g := range grafts {
		m.Tables.Set(table.Of(g.onto), g.key, own(g.value))
	}
	return nil
}

type graft struct {
	onto       *lua.LTable
	key, value lua.LValue
}

// findGrafts walks the three trees side by side. It also returns, for each new
// table or swarm that it meets, the live one in the same place.
func (m *VM) findGrafts(live, oldRoot, newRoot *lua.LTable) (grafts []graft, counterparts map[lua.LValue]lua.LValue) {
	type place struct{ live, old, new *lua.LTable }
	counterparts = map[lua.LValue]lua.LValue{newRoot: live}
	nothing := m.NewTable()
	for queue := []place{{live, oldRoot, newRoot}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for key, value := range table.Of(at.new).All() {
			liveValue, oldValue := table.Of(at.live).Get(key), table.Of(at.old).Get(key)
			if key.Type() == lua.LTString && liveValue == lua.LNil && oldValue == lua.LNil {
				grafts = append(grafts, graft{at.live, key, value})
			}
			if SwarmOf(value) != nil && SwarmOf(liveValue) != nil && counterparts[value] == nil {
				counterparts[value] = liveValue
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
func (m *VM) replaceAll(t *table.Table, replace func(lua.LValue) lua.LValue) {
	list, fields, metatable := slices.Clone(t.List()), t.AppendFields(nil), t.Metatable()
	for i, value := range list {
		list[i] = replace(value)
	}
	m.Tables.Reset(t, list, len(fields))
	m.Tables.SetMetatable(t, metatable)
	for _, field := range fields {
		m.Tables.Set(t, replace(field.Key), replace(field.Value))
	}
}
