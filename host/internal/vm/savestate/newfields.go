package savestate

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/table"
)

// AddNewFields gives live every named field that after has and before lacks,
// at any depth, unless live has a value there already.
func AddNewFields(m *vm.VM, live *lua.LTable, before, after State) error {
	roots := samePlace{live: live, before: m.NewTable(), after: m.NewTable()}
	// Only the fields of the earlier state matter, so what it has of the earlier scripts need not be found.
	if _, err := read(m, before, roots.before, m.Catalog()); err != nil {
		return err
	}
	decoded, err := read(m, after, roots.after, m.Catalog())
	if err == nil && len(decoded.missingModules) > 0 {
		if err := decoded.requireMissingModules(); err != nil {
			return err
		}
		decoded, err = read(m, after, roots.after, m.Catalog())
	}
	if err != nil {
		return err
	}
	fields, versions := findNewFields(m, roots, after.HasCode())

	graft := grafter{vm: m, versions: versions, seen: map[any]bool{}, changes: map[*closure.Item]closure.Changes{}}
	if decoded.code != nil {
		for _, changed := range decoded.code.changed {
			graft.changes[changed.item] = changed.changes
		}
	}
	for _, field := range fields {
		m.Tables.Set(table.Of(field.owner), field.key, graft.adopt(field.value))
	}
	graft.finish()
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

// findNewFields walks the three states side by side.
//
// The run's first tween is seldom the one that a new init() puts first in that list. So with skipsNewItems,
// a new item of a list is taken for no live one. A state without code must give what it always has.
func findNewFields(m *vm.VM, roots samePlace, skipsNewItems bool) ([]newField, liveVersions) {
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
			if versions[value] != nil || skipsNewItems && key.Type() == lua.LTNumber && valueBefore == lua.LNil {
				continue
			}
			if vm.AreSameKind(value, liveValue) {
				versions[value] = liveValue
			}
			tableAfter, _ := value.(*lua.LTable)
			liveTable, _ := liveValue.(*lua.LTable)
			if tableAfter == nil || liveTable == nil || m.TableName(tableAfter) != "" || m.Catalog().Find(tableAfter) != nil {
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
