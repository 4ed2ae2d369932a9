package inspect

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

const (
	maxExportDepth = 200
	// A shared table is written out each time it is met, which can grow exponentially.
	maxRepeatedValues = 2_000_000
)

// Export returns a value in the types of encoding/json. A table with only a list and
// no holes is an array, and any other an object. A host object chooses its own form.
// What JSON cannot say is a string, such as "inf", "<cycle>", "<class Vec>" or "<function main.lua:12>".
func Export(m *vm.VM, value lua.LValue) any {
	x := exporter{vm: m, seen: map[lua.LValue]bool{}, enclosing: map[*lua.LTable]bool{}}
	return x.value(value, 0)
}

type exporter struct {
	vm *vm.VM
	// seen has every table and host object that was met.
	seen map[lua.LValue]bool
	// enclosing has the tables around the current value.
	enclosing map[*lua.LTable]bool
	// repeated counts the values that were written more than once.
	repeated int
}

func (x *exporter) value(value lua.LValue, depth int) any {
	switch v := value.(type) {
	case *lua.LTable:
		return x.table(v, depth)
	case *lua.LUserData:
		return x.object(v, depth)
	case *lua.LFunction:
		return "<" + describeFunction(x.vm, v) + ">"
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		if n := float64(v); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return n
		}
	}
	return vm.Text(value)
}

func (x *exporter) table(luaTable *lua.LTable, depth int) any {
	if class := className(x.vm, luaTable); class != "" {
		return "<class " + class + ">"
	}
	t := table.Of(luaTable)
	isRepeat := x.seen[luaTable]
	switch {
	case x.enclosing[luaTable]:
		return "<cycle>"
	case depth >= maxExportDepth:
		return "<too deep>"
	case isRepeat && x.repeated+t.Len()+t.FieldCount() > maxRepeatedValues:
		return "<shared>"
	}
	x.seen[luaTable] = true
	x.enclosing[luaTable] = true
	defer delete(x.enclosing, luaTable)

	var keys []lua.LValue
	var values []any
	for key, value := range t.All() {
		if isRepeat {
			x.repeated += weight(key) + weight(value)
		}
		keys = append(keys, key)
		values = append(values, x.value(value, depth+1))
	}
	isArray := len(values) > 0 && t.FieldCount() == 0 && len(values) == t.Len()
	if isArray {
		return values
	}
	members := make(map[string]any, len(keys))
	for i, key := range keys {
		members[x.memberName(luaTable, key, i+1)] = values[i]
	}
	return members
}

// memberName adds a key's position to its text where the text alone could be that of another key.
func (x *exporter) memberName(owner *lua.LTable, key lua.LValue, position int) string {
	name := vm.Text(key)
	if function, isFunction := key.(*lua.LFunction); isFunction {
		name = describeFunction(x.vm, function)
	}
	clashesWithString := key.Type() != lua.LTString && owner.RawGetString(name) != lua.LNil
	if clashesWithString || vm.HasIdentity(key) {
		name += " #" + vm.Text(lua.LNumber(position))
	}
	return name
}

func (x *exporter) object(value *lua.LUserData, depth int) any {
	object := vm.ObjectOf(value)
	if x.seen[value] {
		x.repeated += object.ExportSize()
		if x.repeated > maxRepeatedValues {
			return "<shared>"
		}
	}
	x.seen[value] = true
	return object.Export(func(part lua.LValue) any { return x.value(part, depth+1) })
}

// weight counts a long string as many values.
func weight(value lua.LValue) int {
	s, _ := value.(lua.LString)
	return 1 + len(s)/16
}
