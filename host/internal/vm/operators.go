package vm

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/maths"
	"windfall/host/internal/vm/table"
)

// maxIndexChain is how many tables a lookup may pass through, as in Lua.
const maxIndexChain = 100

// operator makes a function that any VM can call.
func operator(body func(*VM) int) *lua.LFunction {
	return hidden(func(L *lua.LState) int { return body(L.Context().(meter).vm) })
}

func newOperators() compile.Operators {
	return compile.Operators{
		Concat:    operator((*VM).luaConcat),
		Length:    operator((*VM).luaLength),
		Modulo:    arithmetic('%', "__mod"),
		Power:     arithmetic('^', "__pow"),
		Store:     operator((*VM).luaStore),
		Construct: operator((*VM).luaConstruct),
		Pack:      operator((*VM).luaPack),
		ToNumber: operator(func(m *VM) int {
			if _, isText := m.L.Get(1).(lua.LString); isText {
				if n, ok := m.toNumber(m.L.Get(1)); ok {
					return m.pushNumber(n)
				}
			}
			return 1
		}),
	}
}

// takeOverPrimitives has every operation that gopher-lua cannot do at once, on
// anything but a table, come here. It would convert strings by Go's rules (cure:
// coercion), and put a key's address in a message.
func (m *VM) takeOverPrimitives() {
	m.primitiveEvents = m.NewTable()
	for name, handler := range map[string]*lua.LFunction{
		"__index":    operator((*VM).luaIndex),
		"__newindex": operator((*VM).luaStore),
		"__call":     operator((*VM).luaCallPrimitive),
		"__unm":      operator((*VM).luaNegate),
		"__add":      arithmetic('+', "__add"),
		"__sub":      arithmetic('-', "__sub"),
		"__mul":      arithmetic('*', "__mul"),
		"__div":      arithmetic('/', "__div"),
	} {
		m.primitiveEvents.RawSetString(name, handler)
	}
	for _, sample := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), lua.LString(""), &lua.LFunction{}} {
		m.L.SetMetatable(sample, m.primitiveEvents)
	}
}

// metatable returns the one that scripts see, or lua.LNil.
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
	if metatable, ok := m.metatable(value).(*lua.LTable); ok {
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
	for link := range maxIndexChain {
		t, isTable := object.(*lua.LTable)
		if isTable {
			if value := table.Of(t).Get(key); value != lua.LNil {
				return value
			}
		}
		switch handler := m.metamethod(object, "__index"); {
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
		switch handler := m.metamethod(object, "__newindex"); {
		case isTable && (handler == lua.LNil || table.Of(t).Get(key) != lua.LNil):
			m.Tables.Set(table.Of(t), key, value)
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

func (m *VM) luaCallPrimitive() int {
	handler := m.metamethod(m.L.Get(1), "__call")
	if handler.Type() != lua.LTFunction {
		m.failOperation(attemptMessage("call", m.frameAt(0).Callee, m.L.Get(1).Type()))
	}
	m.L.Insert(handler, 1)
	m.callBack(m.L.GetTop()-1, lua.MultRet)
	return m.L.GetTop()
}

func arithmetic(symbol byte, event string) *lua.LFunction {
	return operator(func(m *VM) int {
		left, right := m.L.Get(1), m.L.Get(2)
		if m.L.GetTop() == 3 {
			left = m.L.Get(3)
		}
		a, leftIsNumber := m.toNumber(left)
		if b, ok := m.toNumber(right); ok && leftIsNumber {
			return m.pushNumber(maths.Arithmetic(symbol, a, b))
		}
		method := m.eitherMetamethod(left, right, event)
		if method == lua.LNil && leftIsNumber {
			m.failOperand("perform arithmetic on", 1, right)
		} else if method == lua.LNil {
			m.failOperand("perform arithmetic on", 0, left)
		}
		return m.Push(m.Call(method, left, right))
	})
}

func (m *VM) luaNegate() int {
	operand := m.L.Get(1)
	if n, ok := m.toNumber(operand); ok {
		return m.pushNumber(-n)
	}
	method := m.metamethod(operand, "__unm")
	if method == lua.LNil {
		m.failOperand("perform arithmetic on", 0, operand)
	}
	return m.Push(m.Call(method, operand, operand))
}

func (m *VM) luaLength() int {
	switch operand := m.L.Get(1).(type) {
	case *lua.LTable:
		return m.pushNumber(float64(table.Of(operand).Len()))
	case lua.LString:
		return m.pushNumber(float64(len(operand)))
	case *lua.LUserData:
		return m.pushNumber(float64(ObjectOf(operand).Len()))
	}
	m.failOperand("get length of", 0, m.L.Get(1))
	return 0
}

// luaConcat works from the right, and joins each run of strings and numbers in one go.
func (m *VM) luaConcat() int {
	result := m.L.Get(-1)
	for last := m.L.GetTop() - 1; last >= 1; {
		first := last + 1
		for first > 1 && lua.LVCanConvToString(result) && lua.LVCanConvToString(m.L.Get(first-1)) {
			first--
		}
		if first <= last {
			result, last = m.join(first, last, result), first-1
			continue
		}
		left := m.L.Get(last)
		method := m.eitherMetamethod(left, result, "__concat")
		if method == lua.LNil && lua.LVCanConvToString(left) {
			m.failOperand("concatenate", last, result)
		} else if method == lua.LNil {
			m.failOperand("concatenate", last-1, left)
		}
		result, last = m.Call(method, left, result), last-1
	}
	return m.Push(result)
}

// join puts the arguments from first to last in front of tail.
func (m *VM) join(first, last int, tail lua.LValue) lua.LValue {
	parts := make([]string, 0, 8)
	for i := first; i <= last; i++ {
		parts = append(parts, Text(m.L.Get(i)))
	}
	parts = append(parts, Text(tail))
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	m.makeString(length)
	return lua.LString(strings.Join(parts, ""))
}
