package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// TrackedValues is a set of values as they once were. It tells quickly whether they are still so.
type TrackedValues struct {
	fields     []fieldValue
	variables  []variableValue
	metatables []metatableValue
	tables     []table.Stamp
	objects    []objectVersion
	// listed counts the items in the lists of the tables.
	listed int
}

type field struct {
	table *table.Table
	key   lua.LValue
}

func (f *field) now() lua.LValue {
	if name, isName := f.key.(lua.LString); isName {
		return f.table.Lua().RawGetString(string(name))
	}
	return f.table.Get(f.key)
}

type fieldValue struct {
	field
	value lua.LValue
}

type variableValue struct {
	variable *lua.Upvalue
	value    lua.LValue
}

type metatableValue struct {
	table     *lua.LTable
	metatable lua.LValue
}

type objectVersion struct {
	object *hostObject
	writes int
}

// Size returns the number of things that Holds looks at.
func (v *TrackedValues) Size() int {
	return len(v.fields) + len(v.variables) + len(v.metatables) + len(v.tables) + len(v.objects) + v.listed
}

// Holds reports whether all the values are certain to be as they were.
func (v *TrackedValues) Holds() bool {
	for i := range v.fields {
		if was := &v.fields[i]; !table.Identical(was.now(), was.value) {
			return false
		}
	}
	for _, was := range v.variables {
		if !table.Identical(was.variable.Value(), was.value) {
			return false
		}
	}
	for _, was := range v.metatables {
		if was.table.Metatable != was.metatable {
			return false
		}
	}
	for i := range v.tables {
		if !v.tables[i].Holds() {
			return false
		}
	}
	for _, was := range v.objects {
		if was.object.writes != was.writes {
			return false
		}
	}
	return true
}

// addWhole adds all that is directly in a table or a host object. It returns false if that is too much.
func (v *TrackedValues) addWhole(value lua.LValue) bool {
	if object := hostObjectOf(value); object != nil {
		v.objects = append(v.objects, objectVersion{object, object.writes})
		return true
	}
	t := table.Of(value.(*lua.LTable))
	if t.Len()+t.FieldCount() > MaxTracked {
		return false
	}
	v.tables = append(v.tables, t.Stamp())
	v.listed += t.Len()
	return true
}

// walk calls visit once for each table, function and host object that a value is or leads to, until that returns false.
// It also returns false at an __index function, since only running that would tell where it leads.
func walk(value lua.LValue, seen map[lua.LValue]bool, visit func(lua.LValue) bool) bool {
	if !HasIdentity(value) || seen[value] {
		return true
	}
	seen[value] = true
	if !visit(value) {
		return false
	}
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return true
	}
	metatable := table.Of(t).Metatable()
	if events, ok := metatable.(*lua.LTable); ok && events.RawGetString("__index").Type() == lua.LTFunction {
		return false
	}
	for key, part := range table.Of(t).Unordered {
		if !walk(key, seen, visit) || !walk(part, seen, visit) {
			return false
		}
	}
	return walk(metatable, seen, visit)
}

func hasContents(value lua.LValue) bool {
	return value.Type() == lua.LTTable || hostObjectOf(value) != nil
}
