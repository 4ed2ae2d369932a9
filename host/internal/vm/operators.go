package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/maths"
	"windfall/host/internal/vm/table"
)

// newOperator makes a function that any VM can call.
func newOperator(body func(*VM) int) *lua.LFunction {
	return hiddenFunction(func(L *lua.LState) int { return body(L.Context().(vmContext).vm) })
}

func newOperators() compile.Operators {
	return compile.Operators{
		Concat:    newOperator((*VM).luaConcat),
		Length:    newOperator((*VM).luaLength),
		Modulo:    arithmetic('%', "__mod"),
		Power:     arithmetic('^', "__pow"),
		Store:     newOperator((*VM).luaStore),
		Construct: newOperator((*VM).luaConstruct),
		Pack:      newOperator((*VM).luaPack),
		ToNumber:  newOperator((*VM).luaCoerceNumber),
	}
}

// luaCoerceNumber converts a string that holds a number, and returns any other argument as it is.
func (m *VM) luaCoerceNumber() int {
	if _, isText := m.L.Get(1).(lua.LString); isText {
		if n, ok := m.toNumber(m.L.Get(1)); ok {
			return m.pushNumber(n)
		}
	}
	return 1
}

// overridePrimitives gives every value but a table a metatable that leads to this package.
// Without it, gopher-lua would convert strings by Go's rules (workaround: coercion),
// and would put a key's address in a message.
func (m *VM) overridePrimitives() {
	m.primitiveEvents = m.NewTable()
	for name, handler := range map[string]*lua.LFunction{
		"__index":    newOperator((*VM).luaIndex),
		"__newindex": newOperator((*VM).luaStore),
		"__call":     newOperator((*VM).luaCallPrimitive),
		"__unm":      newOperator((*VM).luaNegate),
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

func (m *VM) luaCallPrimitive() int {
	handler := m.metamethod(m.L.Get(1), "__call")
	if handler.Type() != lua.LTFunction {
		m.failOperation(attemptMessage("call", m.frameAt(0).Callee, m.L.Get(1).Type()))
	}
	m.L.Insert(handler, 1)
	m.callFromGo(m.L.GetTop()-1, lua.MultRet)
	return m.L.GetTop()
}

func arithmetic(symbol byte, event string) *lua.LFunction {
	return newOperator(func(m *VM) int {
		left, right := m.L.Get(1), m.L.Get(2)
		// A third argument is a local left operand, read again after the right one as Lua does.
		if m.L.GetTop() == 3 {
			left = m.L.Get(3)
		}
		a, leftIsNumber := m.toNumber(left)
		b, rightIsNumber := m.toNumber(right)
		if leftIsNumber && rightIsNumber {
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
	m.tracker.readWhole(m.L.Get(1))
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
			result = m.join(first, last, result)
			last = first - 1
			continue
		}
		left := m.L.Get(last)
		method := m.eitherMetamethod(left, result, "__concat")
		if method == lua.LNil && lua.LVCanConvToString(left) {
			m.failOperand("concatenate", last, result)
		} else if method == lua.LNil {
			m.failOperand("concatenate", last-1, left)
		}
		result = m.Call(method, left, result)
		last--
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
	m.spendOnString(length)
	return lua.LString(strings.Join(parts, ""))
}
