package vm

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

// callFrame repeats the private layout of gopher-lua's own, and a test holds it to that. The public
// way to a frame allocates, which is too slow for each instruction, and does not give the instruction.
type callFrame struct {
	// Idx is the depth of the call.
	Idx    int
	Fn     *lua.LFunction
	Parent *callFrame
	// Pc has already moved past the instruction that is about to run.
	Pc, Base, LocalBase, ReturnBase, NArgs, NRet int
	// TailCall counts the functions that have handed this frame on.
	TailCall int
}

// hook is called before each instruction of Lua.
type hook func(running *callFrame)

// These are how many times slower a script may run under each hook.
const profileSlowdown, tracerSlowdown = 2, 8

// setHook replaces the VM's one hook. A VM with no hook pays nothing for the possibility.
func (m *VM) setHook(slowdown time.Duration, h hook) {
	m.hook = h
	m.budget.allowForHook(slowdown)
}

func (m *VM) removeHook() {
	m.hook = nil
	m.budget.allowForHook(0)
}

// beforeInstruction is the slow way into an instruction, for when the budget or a hook needs a look.
func (m *VM) beforeInstruction() {
	if m.budget.spent > m.budget.limit || m.budget.alarm.Load() {
		m.checkBudget()
	}
	if m.hook != nil {
		m.hook(*m.running)
	}
}

// instruction is one of gopher-lua's. Its opcode.go describes the bits.
type instruction uint32

func (f *callFrame) instruction() instruction { return instruction(f.Fn.Proto.Code[f.Pc-1]) }

func (i instruction) opcode() int { return int(i >> 26) }
func (i instruction) a() int      { return int(i>>18) & 0xFF }
func (i instruction) b() int      { return int(i) & 0x1FF }
func (i instruction) c() int      { return int(i>>9) & 0x1FF }
func (i instruction) bx() int     { return int(i) & 0x3FFFF }

// operand returns the register or the constant that a field of the running instruction names.
func (m *VM) operand(running *callFrame, field int) lua.LValue {
	const isConstant = 0x100
	if field&isConstant != 0 {
		return running.Fn.Proto.Constants[field&^isConstant]
	}
	return m.registry.array[running.LocalBase+field]
}
