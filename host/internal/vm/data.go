package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// What making a value costs, in instructions.
const (
	tableCost = 10
	fieldCost = 3
)

// FromData makes fresh tables of a value of package datafile, in which there may be Lua values too.
// A nil in a list becomes false, so that the list has no hole. Use it inside Protect.
func (m *VM) FromData(value any) lua.LValue {
	switch value := value.(type) {
	case lua.LValue:
		return value
	case bool:
		return lua.LBool(value)
	case float64:
		return lua.LNumber(value)
	case int:
		return lua.LNumber(value)
	case string:
		return lua.LString(value)
	case []any:
		m.Spend(tableCost + len(value))
		list := make([]lua.LValue, len(value))
		for i, entry := range value {
			list[i] = lua.LFalse
			if entry != nil {
				list[i] = m.FromData(entry)
			}
		}
		return m.Tables.New(list, 0).Lua()
	case map[string]any:
		m.Spend(tableCost + fieldCost*len(value))
		t := m.Tables.New(nil, len(value))
		// A table keeps its names in sorted order, so the order of this loop cannot show.
		for name, field := range value {
			m.Tables.Set(t, lua.LString(name), m.FromData(field))
		}
		return t.Lua()
	}
	return lua.LNil
}

// FailAt raises an error from a library function, at a line of a data file.
func (m *VM) FailAt(place script.Place, format string, args ...any) {
	panic(thrown{lua.LString(place.String() + ": " + fmt.Sprintf(format, args...))})
}
