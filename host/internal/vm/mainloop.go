package vm

import (
	"context"
	"fmt"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// gopher-lua's own way to watch each instruction is a select on a context, which adds a quarter to a script's time.
// So a VM has a main loop of its own, which counts an instruction and then hands it to gopher-lua.

// mainLoop runs the innermost function until the base frame returns.
type mainLoop func(L *lua.LState, base *callFrame)

// handlers has gopher-lua's function for each opcode. One returns 1 when the base frame has returned.
//
//go:linkname handlers github.com/yuin/gopher-lua.jumpTable
var handlers [lua.OP_NOP + 1]func(L *lua.LState, i instruction, base *callFrame) int

// registry repeats the start of gopher-lua's stack of values, and a test holds it to that.
type registry struct{ array []lua.LValue }

// privateField finds a field of gopher-lua's state, which must have the layout of T.
func privateField[T any](L *lua.LState, name string) *T {
	field, ok := reflect.TypeFor[lua.LState]().FieldByName(name)
	if !ok || field.Type.Kind() != reflect.TypeFor[T]().Kind() {
		panic(fmt.Sprintf("this version of gopher-lua has no LState.%s", name))
	}
	return (*T)(unsafe.Add(unsafe.Pointer(L), field.Offset))
}

// vmContext leads from gopher-lua's state to its VM.
type vmContext struct {
	context.Context
	vm *VM
}

func (m *VM) installMainLoop() {
	m.L.SetContext(vmContext{context.Background(), m})
	m.running = privateField[*callFrame](m.L, "currentFrame")
	m.registry = *privateField[*registry](m.L, "reg")
	loop := privateField[mainLoop](m.L, "mainLoop")
	stockLoop := *loop
	*loop = func(L *lua.LState, base *callFrame) {
		if (*m.running).Fn.IsG {
			stockLoop(L, base) // It only calls the Go function.
		} else {
			m.runLua(base)
		}
	}
}

// runLua is the main loop.
func (m *VM) runLua(base *callFrame) {
	b := &m.budget
	for {
		frame := *m.running
		frame.Pc++
		i := frame.instruction()
		// This repeats what Spend does, because Spend is too long to be inlined.
		b.spent++
		if b.spent > b.fastUntil || b.alarm.Load() {
			m.beforeInstruction()
		}
		if i.opcode() == lua.OP_SETTABLEKS && m.trySetField(frame, i) {
			continue
		}
		if handlers[i.opcode()](m.L, i, base) == 1 {
			return
		}
	}
}

// trySetField runs the instruction for t.name = value, if that is a simple case.
func (m *VM) trySetField(frame *callFrame, i instruction) bool {
	t, isTable := m.operand(frame, i.a()).(*lua.LTable)
	name, isName := m.operand(frame, i.b()).(lua.LString)
	return isTable && isName && table.Of(t).TrySet(string(name), m.operand(frame, i.c()))
}
