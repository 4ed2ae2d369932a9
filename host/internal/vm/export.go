package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm/table"
)

const (
	maxExportDepth = 200
	// Tables that share tables can unfold exponentially.
	maxRepeatedValues = 2_000_000
)

// Export returns a value in the types of encoding/json. A table with only a
// list and no holes is an array, and any other an object. A swarm is an object of
// columns. What JSON cannot say is a string, such as "inf", "<cycle>" or "<class Vec>".
func (m *VM) Export(value lua.LValue) any {
	x := exporter{vm: m, open: map[lua.LValue]bool{}}
	return x.value(value, 0)
}

type exporter struct {
	vm *VM
	// open has every table and swarm that was met, and is true for those around the current value.
	open     map[lua.LValue]bool
	repeated int
}

func (x *exporter) value(value lua.LValue, depth int) any {
	switch v := value.(type) {
	case *lua.LTable:
		return x.table(v, depth)
	case *lua.LUserData:
		return x.swarm(v)
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		if n := float64(v); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return n
		}
	}
	return Text(value)
}

func (x *exporter) table(object *lua.LTable, depth int) any {
	t := table.Of(object)
	open, seen := x.open[object]
	switch {
	case x.vm.isClass(object):
		return "<" + x.vm.names.of[object] + ">"
	case open:
		return "<cycle>"
	case depth >= maxExportDepth:
		return "<too deep>"
	case seen && x.repeated+t.Len()+t.FieldCount() > maxRepeatedValues:
		return "<shared>"
	}
	x.open[object] = true
	defer func() { x.open[object] = false }()

	var keys []lua.LValue
	var values []any
	for key, value := range t.All() {
		if seen {
			x.repeated += weight(key) + weight(value)
		}
		keys, values = append(keys, key), append(values, x.value(value, depth+1))
	}
	if len(values) > 0 && t.FieldCount() == 0 && len(values) == t.Len() {
		return values
	}
	members := make(map[string]any, len(keys))
	for i, key := range keys {
		name := Text(key)
		clashesWithString := key.Type() != lua.LTString && object.RawGetString(name) != lua.LNil
		if clashesWithString || isObject(key) {
			name += " #" + Text(lua.LNumber(i+1))
		}
		members[name] = values[i]
	}
	return members
}

func (x *exporter) swarm(object *lua.LUserData) any {
	s := SwarmOf(object)
	if _, seen := x.open[object]; seen {
		if x.repeated += (1 + s.Len()) * int(swarm.Fields); x.repeated > maxRepeatedValues {
			return "<shared>"
		}
	}
	x.open[object] = false
	columns := map[string]any{}
	for f := range swarm.Fields {
		source, column := s.Column(f), make([]any, s.Len())
		for i := range column {
			if i < len(source) {
				column[i] = x.value(fieldValue(f, source[i]), 0)
			} else {
				column[i] = column[0]
			}
		}
		columns[f.Name()] = column
	}
	return columns
}

// weight counts a long string as many values.
func weight(value lua.LValue) int {
	s, _ := value.(lua.LString)
	return 1 + len(s)/16
}
