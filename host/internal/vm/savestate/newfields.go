package savestate

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// AddNewFields gives live every named field that after has and before lacks,
// at any depth, unless live has a value there already.
func AddNewFields(m *vm.VM, live *lua.LTable, before, after State) error {
	roots := samePlace{live: live, before: m.NewTable(), after: m.NewTable()}
	if _, err := read(m, before, roots.before); err != nil {
		return err
	}
	decoded, err := read(m, after, roots.after)
	if err != nil {
		return err
	}
	fields, versions := findNewFields(m, roots)

	// A new field may point at a table or an object that the run has its own version of.
	for _, t := range decoded.tables {
		if versions[t] == nil {
			replaceAll(m, table.Of(t), versions.orSame)
		}
	}
	for _, field := range fields {
		m.Tables.Set(table.Of(field.owner), field.key, versions.orSame(field.value))
	}
	return nil
}

// samePlace holds the tables that one path leads to in each of the three states.
type samePlace struct{ live, before, after *lua.LTable }

// newField is a field that a live table is to get.
type newField struct {
	owner      *lua.LTable
	key, value lua.LValue
}

// liveVersions maps a table or a host object of the state after to the live one in the same place.
type liveVersions map[lua.LValue]lua.LValue

func (v liveVersions) orSame(value lua.LValue) lua.LValue {
	if live := v[value]; live != nil {
		return live
	}
	return value
}

// findNewFields walks the three states side by side.
func findNewFields(m *vm.VM, roots samePlace) ([]newField, liveVersions) {
	var fields []newField
	versions := liveVersions{roots.after: roots.live}
	empty := m.NewTable()
	for queue := []samePlace{roots}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for key, value := range table.Of(at.after).All() {
			liveValue := table.Of(at.live).Get(key)
			valueBefore := table.Of(at.before).Get(key)
			if key.Type() == lua.LTString && liveValue == lua.LNil && valueBefore == lua.LNil {
				fields = append(fields, newField{at.live, key, value})
			}
			if versions[value] != nil {
				continue
			}
			if vm.AreSameKind(value, liveValue) {
				versions[value] = liveValue
			}
			tableAfter, _ := value.(*lua.LTable)
			liveTable, _ := liveValue.(*lua.LTable)
			if tableAfter == nil || liveTable == nil || m.TableName(tableAfter) != "" {
				continue
			}
			tableBefore, ok := valueBefore.(*lua.LTable)
			if !ok {
				tableBefore = empty
			}
			versions[tableAfter] = liveTable
			queue = append(queue, samePlace{live: liveTable, before: tableBefore, after: tableAfter})
		}
	}
	return fields, versions
}

// replaceAll passes every key and value of a table through replace.
func replaceAll(m *vm.VM, t *table.Table, replace func(lua.LValue) lua.LValue) {
	list := slices.Clone(t.List())
	fields := t.AppendFields(nil)
	metatable := t.Metatable()
	for i, value := range list {
		list[i] = replace(value)
	}
	m.Tables.Reset(t, list, len(fields))
	m.Tables.SetMetatable(t, metatable)
	for _, field := range fields {
		m.Tables.Set(t, replace(field.Key), replace(field.Value))
	}
}
