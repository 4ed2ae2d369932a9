package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (m *VM) stringLibrary() Functions {
	p := &patterns{VM: m}
	return Functions{
		"byte":    m.luaByte,
		"char":    m.luaChar,
		"find":    p.luaFind,
		"format":  m.luaFormat,
		"gfind":   p.luaGMatch,
		"gmatch":  p.luaGMatch,
		"gsub":    p.luaGSub,
		"len":     func() int { return m.pushNumber(float64(len(m.StringArg(1)))) },
		"lower":   m.editing(swapCase('A', 'Z')),
		"match":   p.luaMatch,
		"rep":     m.luaRep,
		"reverse": m.editing(slices.Reverse),
		"sub":     m.luaSub,
		"upper":   m.editing(swapCase('a', 'z')),
	}
}

// builder makes a string within the budget.
type builder struct {
	vm   *VM
	text strings.Builder
}

func (b *builder) add(s string) {
	if b.text.Len()+len(s) > maxStringLength {
		b.vm.makeString(b.text.Len() + len(s))
	}
	b.vm.Spend(1 + len(s)/64)
	b.text.WriteString(s)
}

func (b *builder) result() lua.LValue { return lua.LString(b.text.String()) }

// fromStart turns a position that counts from the end into one that counts from the start.
func fromStart(position int, s string) int {
	if position < 0 {
		position += len(s) + 1
	}
	return max(position, 0)
}

// between is string.sub.
func between(s string, first, last int) string {
	first, last = max(fromStart(first, s), 1), min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

// part returns a piece of whole as a value. A small piece is copied, so that it
// does not keep a large string alive.
func part(piece, whole string) lua.LValue {
	if len(whole) > 256 && len(piece) < len(whole)/4 {
		piece = strings.Clone(piece)
	}
	return lua.LString(piece)
}

func (m *VM) luaSub() int {
	s := m.StringArg(1)
	return m.Push(part(between(s, m.intArg(2), m.intArgOr(3, -1)), s))
}

func (m *VM) luaByte() int {
	s, first := m.StringArg(1), m.intArgOr(2, 1)
	bytes := between(s, first, m.intArgOr(3, first))
	m.Spend(len(bytes))
	for i := range len(bytes) {
		m.pushNumber(float64(bytes[i]))
	}
	return len(bytes)
}

func (m *VM) luaChar() int {
	bytes := make([]byte, m.L.GetTop())
	for i := range bytes {
		code := m.intArg(i + 1)
		if code < 0 || code > 255 {
			m.failArgument(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return m.pushString(string(bytes))
}

func (m *VM) luaRep() int {
	s, count := m.StringArg(1), m.numberArg(2)
	if s == "" || !(count >= 1) {
		return m.pushString("")
	}
	times := int(min(count, maxStringLength+1))
	m.makeString(times * len(s))
	return m.pushString(strings.Repeat(s, times))
}

// editing returns a function that edits a copy of its argument.
func (m *VM) editing(edit func([]byte)) func() int {
	return func() int {
		bytes := []byte(m.StringArg(1))
		m.Spend(len(bytes) / 8)
		edit(bytes)
		return m.pushString(string(bytes))
	}
}

// swapCase leaves all but ASCII alone, as C does.
func swapCase(first, last byte) func([]byte) {
	return func(bytes []byte) {
		for i, c := range bytes {
			if first <= c && c <= last {
				bytes[i] ^= 'a' ^ 'A'
			}
		}
	}
}
