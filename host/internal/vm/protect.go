package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
)

// thrown is a Lua error on its way up, as a panic.
type thrown struct{ value lua.LValue }

// Protect runs body, which may call into Lua, on a fresh budget. It returns a
// *script.Fault if Lua raised an error, and otherwise what body returned.
func (m *VM) Protect(body func() error) (err error) {
	m.budget.reset()
	m.printed = 0
	m.fatal = nil
	defer m.Tables.ForgetDeletedKeys()

	var stack []script.Place
	var locals placedLocals
	failure := m.catchErrors(0, func() int {
		err = body()
		return 0
	}, func(failure lua.LValue) {
		stack = m.CallStack()
		locals = m.localsOfError(stack, failure)
	})
	if failure != nil && m.fatal == nil {
		fault := m.faultInStack(stack, m.describeThrown(failure))
		if fault.Place == locals.place {
			fault.Locals = locals.list
		}
		err = fault
	}
	if m.fatal != nil {
		return m.fatal
	}
	return err
}

// catchErrors runs body as a function that takes the topmost arguments, and leaves its
// results in their place. On an error it calls onError, while the frames that
// raised it still stand, and returns what was thrown.
func (m *VM) catchErrors(arguments int, body func() int, onError func(failure lua.LValue)) (failure lua.LValue) {
	L := m.L
	// An error detaches closures from the locals of every frame, even of those
	// that go on. So gopher-lua is shown only the ones made from here on (workaround: pcall).
	open := m.openUpvalues
	outerUpvalues := *open
	outerCallbacks := m.callbacks
	*open = nil
	defer func() {
		*open = outerUpvalues
		m.callbacks = outerCallbacks
	}()

	wrapper := hiddenFunction(func(*lua.LState) int {
		defer func() {
			if caught := recover(); caught != nil {
				failure = m.errorValue(caught)
				onError(failure)
				// PCall must still unwind. A trace keeps it from building its own, which is quadratic.
				L.Panic = func(*lua.LState) { panic(&lua.ApiError{Object: lua.LNil, StackTrace: "taken"}) }
				L.Error(lua.LNil, 0)
			}
		}()
		return body()
	})
	L.Insert(wrapper, L.GetTop()-arguments+1)
	_ = L.PCall(arguments, lua.MultRet, nil) // The error is in failure.
	return failure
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

// setFatal keeps the first fault that pcall must not catch.
func (m *VM) setFatal(message string) {
	if m.fatal == nil {
		m.fatal = m.faultInStack(m.CallStack(), message)
	}
}
