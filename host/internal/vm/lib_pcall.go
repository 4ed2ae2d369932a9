package vm

import lua "github.com/yuin/gopher-lua"

func (m *VM) luaPCall() int {
	m.anyArg(1)
	if failure := m.protectedCall(m.L.GetTop() - 1); failure != nil {
		return m.Push(lua.LFalse, failure)
	}
	m.L.Insert(lua.LTrue, 1)
	return m.L.GetTop()
}

// luaXPCall runs the handler after the stack has unwound, which only the debug
// library could tell. As in Lua, an error in the handler goes to the handler.
func (m *VM) luaXPCall() int {
	handler := m.anyArg(2)
	m.L.SetTop(1)
	failure := m.protectedCall(0)
	if failure == nil {
		m.L.Insert(lua.LTrue, 1)
		return m.L.GetTop()
	}
	for tries := 0; tries < maxCallbackDepth && handler.Type() == lua.LTFunction; tries++ {
		m.Push(handler, failure)
		failure = m.protectedCall(1)
		if failure == nil {
			return m.Push(lua.LFalse, m.L.Get(1))
		}
	}
	return m.Push(lua.LFalse, lua.LString("error in error handling"))
}

// protectedCall calls the function under the topmost arguments. It returns what
// was thrown, or nil if the results have taken their place. It never catches an abort.
func (m *VM) protectedCall(arguments int) (failure lua.LValue) {
	// catchErrors cannot see a stack overflow at the very start of PCall. An empty call meets that overflow first.
	m.L.Push(m.doNothing)
	m.L.Call(0, 0)

	failure = m.catchErrors(arguments+1, func() int {
		m.callFromGo(arguments, lua.MultRet)
		return m.L.GetTop()
	}, func(lua.LValue) {})
	if m.fatal != nil {
		panic(thrown{lua.LNil})
	}
	if failure != nil {
		m.Spend(200) // Unwinding is slow.
	}
	return failure
}
