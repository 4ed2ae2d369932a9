package vm

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// maxIndexChain is how many tables a lookup may pass through, as in Lua.
const maxIndexChain = 100

// metatable returns the metatable that scripts see, or lua.LNil.
func (m *VM) metatable(value lua.LValue) lua.LValue {
	switch value := value.(type) {
	case *lua.LTable:
		return table.Of(value).Metatable()
	case lua.LString:
		return m.stringMetatable.Lua()
	case *lua.LUserData:
		return KindOf(value).metatable
	}
	return lua.LNil
}

func (m *VM) metamethod(value lua.LValue, event string) lua.LValue {
	m.tracker.readMetatable(value)
	if metatable, ok := m.metatable(value).(*lua.LTable); ok {
		if m.tracker != nil {
			return m.tracker.readField(metatable, lua.LString(event))
		}
		return metatable.RawGetString(event)
	}
	return lua.LNil
}

// eitherMetamethod prefers that of the left operand.
func (m *VM) eitherMetamethod(left, right lua.LValue, event string) lua.LValue {
	if method := m.metamethod(left, event); method != lua.LNil {
		return method
	}
	return m.metamethod(right, event)
}

func (m *VM) luaIndex() int { return m.Push(m.index(m.L.Get(1), m.L.Get(2))) }

func (m *VM) index(object, key lua.LValue) lua.LValue {
	m.tracker.index(object, key)
	for link := range maxIndexChain {
		t, isTable := object.(*lua.LTable)
		if isTable {
			if value := table.Of(t).Get(key); value != lua.LNil {
				return value
			}
		}
		handler := m.metamethod(object, "__index")
		switch {
		case handler == lua.LNil && isTable:
			return lua.LNil
		case handler == lua.LNil:
			m.failOperand("index", link, object)
		case handler.Type() == lua.LTFunction:
			return m.Call(handler, object, key)
		default:
			object = handler
		}
	}
	m.failOperation("loop in gettable")
	return nil
}

func (m *VM) luaStore() int {
	object, key, value := m.L.Get(1), m.L.Get(2), m.L.Get(3)
	for link := range maxIndexChain {
		t, isTable := object.(*lua.LTable)
		if isTable {
			m.checkKey(key)
		}
		handler := m.metamethod(object, "__newindex")
		switch {
		case isTable && (handler == lua.LNil || table.Of(t).Get(key) != lua.LNil):
			m.set(table.Of(t), key, value)
			return 0
		case handler == lua.LNil:
			m.failOperand("index", link, object)
		case handler.Type() == lua.LTFunction:
			m.Call(handler, object, key, value)
			return 0
		default:
			object = handler
		}
	}
	m.failOperation("loop in settable")
	return 0
}

func (m *VM) checkKey(key lua.LValue) {
	switch key := key.(type) {
	case *lua.LNilType:
		m.failOperation("table index is nil")
	case lua.LNumber:
		if math.IsNaN(float64(key)) {
			m.failOperation("table index is NaN")
		}
	}
}
