// Package vm runs Lua in a sandbox, within a budget, and saves and restores
// its data. It knows no game.
package vm

import (
	"fmt"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

// Limits on one call from the host. docs/scripting.md states them.
const (
	maxInstructions = 30_000_000
	maxCallDepth    = 1000
	maxStackSlots   = 1 << 20
	maxPrintedBytes = 1 << 20
)

// VM is one Lua world. It is not safe for concurrent use.
type VM struct {
	// L is for building values. Run scripts only through Protect.
	L *lua.LState

	program *Program
	seed    int64
	random  rand.PCG
	modules map[*chunk]lua.LValue
	names   names
	print   func(line string)

	budget  budget
	printed int
	// fatal is the fault that is ending the current call, whatever pcall does.
	fatal *Fault
}

// New returns a VM that has loaded nothing yet. Its require finds the files of
// program, and its print sends lines to print.
func New(program *Program, seed int64, print func(line string)) *VM {
	m := &VM{
		L: lua.NewState(lua.Options{
			SkipOpenLibs:     true,
			CallStackSize:    maxCallDepth,
			RegistrySize:     1024,
			RegistryMaxSize:  maxStackSlots,
			RegistryGrowStep: 1 << 14,
		}),
		program: program,
		seed:    seed,
		random:  stream(seed, "run"),
		modules: map[*chunk]lua.LValue{},
		names:   names{tables: map[string]*lua.LTable{}, of: map[*lua.LTable]string{}},
		print:   print,
	}
	m.openLibraries()
	m.budget.exhausted = func() {
		m.abort(fmt.Sprintf("ran more than %d million instructions at once; is this an endless loop?", maxInstructions/1_000_000))
	}
	m.L.SetContext(&m.budget)
	return m
}

// Protect runs body, which may call into Lua, on a fresh budget. It returns a
// *Fault if Lua raised an error, and otherwise what body returned.
func (m *VM) Protect(body func() error) (err error) {
	m.budget.allow(maxInstructions)
	m.printed, m.fatal = 0, nil
	m.L.Push(m.L.NewFunction(func(*lua.LState) int {
		defer func() {
			if thrown := recover(); thrown != nil {
				err = m.faultFrom(thrown)
				// PCall must still unwind Lua's stack. A trace keeps it from building its own.
				panic(&lua.ApiError{Object: lua.LNil, StackTrace: "taken"})
			}
		}()
		err = body()
		return 0
	}))
	if unwound := m.L.PCall(0, 0, nil); err == nil {
		err = unwound
	}
	if m.fatal != nil {
		return m.fatal
	}
	return err
}

func (m *VM) faultFrom(thrown any) *Fault {
	if raised, ok := thrown.(*lua.ApiError); ok {
		return m.faultHere(describeThrown(raised.Object))
	}
	return m.faultHere(fmt.Sprint("internal error in the Lua VM: ", thrown))
}

// Call calls fn and returns its first result. Use it inside Protect.
func (m *VM) Call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	m.L.Push(fn)
	for _, arg := range args {
		m.L.Push(arg)
	}
	m.L.Call(len(args), 1)
	result := m.L.Get(-1)
	m.L.Pop(1)
	return result
}

// Work returns the number of instructions that this VM has run.
func (m *VM) Work() int64 { return m.budget.spent }

// abort ends the current call from the host. A pcall cannot hide it, because
// every later instruction raises it again.
func (m *VM) abort(message string) {
	if m.fatal == nil {
		m.fatal = m.faultHere(message)
	}
	m.budget.allow(0)
	m.L.RaiseError("%s", m.fatal.Message)
}
