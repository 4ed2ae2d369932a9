package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// Footprint is a set of values as they once were. It tells quickly whether they are still so.
type Footprint struct {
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
func (f *Footprint) Size() int {
	return len(f.fields) + len(f.variables) + len(f.metatables) + len(f.tables) + len(f.objects) + f.listed
}

// Holds reports whether all the values are certain to be as they were.
func (f *Footprint) Holds() bool {
	for i := range f.fields {
		if was := &f.fields[i]; !table.Identical(was.now(), was.value) {
			return false
		}
	}
	for _, was := range f.variables {
		if !table.Identical(was.variable.Value(), was.value) {
			return false
		}
	}
	for _, was := range f.metatables {
		if was.table.Metatable != was.metatable {
			return false
		}
	}
	for i := range f.tables {
		if !f.tables[i].Holds() {
			return false
		}
	}
	for _, was := range f.objects {
		if was.object.writes != was.writes {
			return false
		}
	}
	return true
}

// addWhole adds all that is directly in a table or a host object. It returns false if that is too much.
func (f *Footprint) addWhole(value lua.LValue) bool {
	if object := hostObjectOf(value); object != nil {
		f.objects = append(f.objects, objectVersion{object, object.writes})
		return true
	}
	t := table.Of(value.(*lua.LTable))
	if t.Len()+t.FieldCount() > MaxTracked {
		return false
	}
	f.tables = append(f.tables, t.Stamp())
	f.listed += t.Len()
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
