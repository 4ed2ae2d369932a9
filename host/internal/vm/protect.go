package vm

import (
	"fmt"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// thrown is a Lua error on its way up, as a panic.
type thrown struct{ value lua.LValue }

// Protect runs body, which may call into Lua, on a fresh budget. It returns a
// *script.Fault if Lua raised an error, and otherwise what body returned.
func (m *VM) Protect(body func() error) (err error) {
	m.budget.renew()
	m.printed, m.fatal = 0, nil
	defer m.Tables.Settle()

	var stack []script.Place
	failure := m.guard(0, func() int {
		err = body()
		return 0
	}, func() { stack = m.callStack() })
	if failure != nil && m.fatal == nil {
		err = m.faultInStack(stack, m.describeThrown(failure))
	}
	if m.fatal != nil {
		return m.fatal
	}
	return err
}

// guard runs body as a function that takes the topmost arguments, and leaves its
// results in their place. On an error it calls onError, while the frames that
// raised it still stand, and returns what was thrown.
func (m *VM) guard(arguments int, body func() int, onError func()) (failure lua.LValue) {
	L := m.L
	// An error detaches closures from the locals of every frame, even of those
	// that go on. So gopher-lua is shown only the ones made from here on (cure: pcall).
	open := m.openUpvalues()
	outer, callbacks := *open, m.callbacks
	*open = nil
	defer func() { *open, m.callbacks = outer, callbacks }()

	L.Insert(hidden(func(*lua.LState) int {
		defer func() {
			if caught := recover(); caught != nil {
				failure = m.errorValue(caught)
				onError()
				// PCall must still unwind. A trace keeps it from building its own, which is quadratic.
				L.Panic = func(*lua.LState) { panic(&lua.ApiError{Object: lua.LNil, StackTrace: "taken"}) }
				L.Error(lua.LNil, 0)
			}
		}()
		return body()
	}), L.GetTop()-arguments+1)
	_ = L.PCall(arguments, lua.MultRet, nil) // failure says more
	return failure
}

// openUpvalues finds gopher-lua's private list of the locals that closures share.
func (m *VM) openUpvalues() **lua.Upvalue {
	return (**lua.Upvalue)(unsafe.Add(unsafe.Pointer(m.L), m.upvaluesOffset))
}

func findUpvaluesOffset() uintptr {
	field, ok := reflect.TypeFor[lua.LState]().FieldByName("uvcache")
	if !ok || field.Type != reflect.TypeFor[*lua.Upvalue]() {
		panic("this version of gopher-lua has no LState.uvcache")
	}
	return field.Offset
}

// errorValue turns a panic into the value that pcall returns.
func (m *VM) errorValue(caught any) lua.LValue {
	switch caught := caught.(type) {
	case thrown:
		return caught.value
	case *lua.ApiError:
		return lua.LString(m.reword(caught.Object.String()))
	}
	m.setFatal(fmt.Sprint("internal error in the Lua VM: ", caught))
	return lua.LNil
}

// Abort ends the current call from the host at the running line, whatever pcall does. It is for limits.
func (m *VM) Abort(format string, args ...any) {
	m.setFatal(fmt.Sprintf(format, args...))
	panic(thrown{lua.LNil})
}

func (m *VM) setFatal(message string) {
	if m.fatal == nil {
		m.fatal = m.faultInStack(m.callStack(), message)
	}
}

// protectedCall calls the function under the topmost arguments. It returns what
// was thrown, or nil if the results have taken their place. It never catches an abort.
func (m *VM) protectedCall(arguments int) (failure lua.LValue) {
	// Were the stack to overflow as PCall begins, guard would not see it.
	m.L.Push(m.doNothing)
	m.L.Call(0, 0)

	failure = m.guard(arguments+1, func() int {
		m.callBack(arguments, lua.MultRet)
		return m.L.GetTop()
	}, func() {})
	if m.fatal != nil {
		panic(thrown{lua.LNil})
	}
	if failure != nil {
		m.Spend(200) // unwinding is slow
	}
	return failure
}

func (m *VM) luaPCall() int {
	m.anyArg(1)
	if failure := m.protectedCall(m.L.GetTop() - 1); failure != nil {
		return m.Push(lua.LFalse, failure)
	}
	m.L.Insert(lua.LTrue, 1)
	return m.L.GetTop()
}

// luaXPCall runs the handler after the stack has unwound, which only debug
// could tell. As in Lua, an error in the handler goes to the handler.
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
		if failure = m.protectedCall(1); failure == nil {
			return m.Push(lua.LFalse, m.L.Get(1))
		}
	}
	return m.Push(lua.LFalse, lua.LString("error in error handling"))
}
