package vm

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/number"
	"windfall/host/internal/vm/table"
)

// These read a library function's arguments, counted from 1. gopher-lua's own
// convert between numbers and strings by Go's rules (workaround: library).

func (m *VM) failArgument(n int, problem string) {
	callee := m.frameAt(1).Callee
	if callee.Kind == "method" {
		n-- // The script did not write self as an argument.
		if n == 0 {
			m.Fail("calling '%s' on bad self (%s)", callee.Text, problem)
		}
	}
	m.Fail("bad argument #%d to '%s' (%s)", n, cmp.Or(callee.Text, "?"), problem)
}

func (m *VM) failType(n int, want lua.LValueType) {
	got := m.L.Get(n).Type().String()
	if n > m.L.GetTop() {
		got = "no value"
	}
	m.failArgument(n, want.String()+" expected, got "+got)
}

func (m *VM) isGiven(n int) bool { return m.L.Get(n) != lua.LNil }

func (m *VM) anyArg(n int) lua.LValue {
	if n > m.L.GetTop() {
		m.failArgument(n, "value expected")
	}
	return m.L.Get(n)
}

func (m *VM) typedArg(n int, want lua.LValueType) lua.LValue {
	value := m.L.Get(n)
	if value.Type() != want {
		m.failType(n, want)
	}
	return value
}

// TableArg returns the nth argument of a Go function, or raises Lua's error.
func (m *VM) TableArg(n int) *table.Table { return table.Of(m.typedArg(n, lua.LTTable).(*lua.LTable)) }

// StringArg is like TableArg. It takes a number too.
func (m *VM) StringArg(n int) string {
	value := m.L.Get(n)
	if !lua.LVCanConvToString(value) {
		m.failType(n, lua.LTString)
	}
	return Text(value)
}

func (m *VM) numberArg(n int) float64 {
	x, ok := m.toNumber(m.L.Get(n))
	if !ok {
		m.failType(n, lua.LTNumber)
	}
	return x
}

// intArg clamps its result far from overflow, so that positions can be added and subtracted.
func (m *VM) intArg(n int) int {
	const far = 1 << 53
	return int(min(max(number.Truncate(m.numberArg(n)), -far), far))
}

func (m *VM) intArgOr(n, fallback int) int {
	if !m.isGiven(n) {
		return fallback
	}
	return m.intArg(n)
}
