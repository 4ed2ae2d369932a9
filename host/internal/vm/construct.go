package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/table"
)

// luaConstruct runs a table constructor: see compile.Operators.
func (m *VM) luaConstruct() int {
	layout := m.L.Get(1).(*lua.LUserData).Value.(*compile.Layout)
	// The layout comes first. Its computed values follow, either one by one or packed in one list.
	firstExtra := 2 + layout.Arguments
	if layout.Packed {
		firstExtra = 3
	}
	return m.Push(m.buildTable(layout, firstExtra))
}

// buildTable makes a table from a layout and the arguments from firstExtra on.
func (m *VM) buildTable(layout *compile.Layout, firstExtra int) *lua.LTable {
	length := len(layout.Items) + m.L.GetTop() - firstExtra + 1
	m.Spend(1 + length/4 + len(layout.Fields))
	list := make([]lua.LValue, 0, length)
	for _, slot := range layout.Items {
		list = append(list, m.slotValue(layout, slot))
	}
	t := m.Tables.New(m.appendArguments(list, firstExtra), len(layout.Fields))
	for _, field := range layout.Fields {
		key := m.slotValue(layout, field.Key)
		m.checkKey(key)
		// In Lua, an item that is stored later overwrites a field with its position as the key.
		n, _ := key.(lua.LNumber)
		isOverwritten := n > lua.LNumber(field.Stored) && n <= lua.LNumber(length) && n == lua.LNumber(int(n))
		if !isOverwritten {
			m.Tables.Set(t, key, m.slotValue(layout, field.Value))
		}
	}
	if m.tracer != nil {
		m.tracer.Made(t.Lua())
	}
	return t.Lua()
}

func (m *VM) slotValue(layout *compile.Layout, slot compile.Slot) lua.LValue {
	switch {
	case slot.Literal != nil:
		return slot.Literal
	case slot.Nested != nil:
		return m.buildTable(slot.Nested, m.L.GetTop()+1)
	case layout.Packed:
		return table.Of(m.L.Get(2).(*lua.LTable)).At(slot.Argument)
	}
	return m.L.Get(1 + slot.Argument)
}

func (m *VM) appendArguments(list []lua.LValue, first int) []lua.LValue {
	for i := first; i <= m.L.GetTop(); i++ {
		list = append(list, m.L.Get(i))
	}
	return list
}

func (m *VM) luaPack() int {
	m.Spend(m.L.GetTop() / 4)
	t := m.Tables.New(m.appendArguments(nil, 1), 1)
	m.Tables.Set(t, lua.LString("n"), lua.LNumber(m.L.GetTop()))
	return m.Push(t.Lua())
}
