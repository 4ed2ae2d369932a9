package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// Tracer is told what scripts do to tables and host objects. Its functions must change nothing.
type Tracer struct {
	// Write comes before each write, and may return a function to be called after it. A nil key stands for
	// any key, and a nil target for any target. A write at a position may move the later items of a list.
	Write func(target, key lua.LValue) (after func())
	// Made comes when a constructor has filled its table.
	Made func(t *lua.LTable)
	// Assign, unless it is nil, is as Write for an instruction that may set a variable of a closure.
	Assign func() (after func())
	// Read, unless it is nil, comes before a script indexes a table.
	Read func(t *lua.LTable, key lua.LValue)
}

// Trace tells a tracer of all that follows, in place of any other tracer or a profile. Nil ends that.
func (m *VM) Trace(tracer *Tracer) {
	m.tracer = tracer
	if tracer == nil {
		m.removeHook()
		return
	}
	// gopher-lua itself makes the writes to globals and to fields with constant names. All others go through this package.
	var afterWrite func()
	m.setHook(tracerSlowdown, func(running *callFrame) {
		if afterWrite != nil {
			afterWrite()
			afterWrite = nil
		}
		next := running.instruction()
		if tracer.Assign != nil && maySetUpvalue(running, next) {
			afterWrite = tracer.Assign()
		}
		switch next.opcode() {
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			afterWrite = m.traceAssignment(m.operand(running, next.a()), m.operand(running, next.b()))
		case lua.OP_SETGLOBAL:
			afterWrite = m.traceAssignment(running.Fn.Env, running.Fn.Proto.Constants[next.bx()])
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			if tracer.Read != nil {
				m.traceRead(m.operand(running, next.b()), m.operand(running, next.c()))
			}
		}
	})
}

// maySetUpvalue also holds within a function that makes closures, since their variables are its registers while it runs.
// It never holds for an instruction that may write to a table.
func maySetUpvalue(running *callFrame, next instruction) bool {
	switch next.opcode() {
	case lua.OP_SETUPVAL:
		return true
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_SETGLOBAL, lua.OP_CALL, lua.OP_TAILCALL, lua.OP_TFORLOOP, lua.OP_RETURN:
		return false
	}
	return len(running.Fn.Proto.FunctionPrototypes) > 0
}

// traceAssignment follows __newindex to the table that will get the value.
func (m *VM) traceAssignment(target, key lua.LValue) (after func()) {
	for range maxIndexChain {
		t, isTable := target.(*lua.LTable)
		if !isTable || t.Metatable == lua.LNil || table.Of(t).Get(key) != lua.LNil {
			break
		}
		next, isTable := m.metamethod(t, "__newindex").(*lua.LTable)
		if !isTable {
			break
		}
		target = next
	}
	return m.tracer.Write(target, key)
}

func (m *VM) traceRead(object, key lua.LValue) {
	if t, isTable := object.(*lua.LTable); isTable {
		m.tracer.Read(t, key)
	}
}

// Writing tells any tracer that Go is about to write for a script, as Tracer.Write describes. Defer a call of its result.
func (m *VM) Writing(target, key lua.LValue) (done func()) {
	if object := hostObjectOf(target); object != nil {
		object.writes++
	}
	if m.tracer != nil {
		done = m.tracer.Write(target, key)
	}
	if done == nil {
		return func() {}
	}
	return done
}

// WritingAt is Writing for a position. It spares a VM with no tracer the making of the key.
func (m *VM) WritingAt(target lua.LValue, position int) (done func()) {
	if m.tracer == nil {
		return m.Writing(target, nil)
	}
	return m.Writing(target, lua.LNumber(position))
}

// set is rawset for a script.
func (m *VM) set(t *table.Table, key, value lua.LValue) {
	if m.tracer != nil {
		defer m.Writing(t.Lua(), key)()
	}
	m.Tables.Set(t, key, value)
}
