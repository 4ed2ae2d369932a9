package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (m *VM) stringLibrary() Functions {
	p := &patternLibrary{VM: m}
	return Functions{
		"byte":    m.luaByte,
		"char":    m.luaChar,
		"find":    p.luaFind,
		"format":  m.luaFormat,
		"gfind":   p.luaGMatch,
		"gmatch":  p.luaGMatch,
		"gsub":    p.luaGSub,
		"len":     func() int { return m.pushNumber(float64(len(m.StringArg(1)))) },
		"lower":   m.byteEditor(swapCase('A', 'Z')),
		"match":   p.luaMatch,
		"rep":     m.luaRep,
		"reverse": m.byteEditor(slices.Reverse),
		"sub":     m.luaSub,
		"upper":   m.byteEditor(swapCase('a', 'z')),
	}
}

// stringBuilder makes a string within the budget.
type stringBuilder struct {
	vm   *VM
	text strings.Builder
}

func (b *stringBuilder) add(s string) {
	if b.text.Len()+len(s) > maxStringLength {
		b.vm.spendOnString(b.text.Len() + len(s))
	}
	b.vm.Spend(1 + len(s)/64)
	b.text.WriteString(s)
}

func (b *stringBuilder) result() lua.LValue { return lua.LString(b.text.String()) }

// fromStart turns a position that counts from the end into one that counts from the start.
func fromStart(position int, s string) int {
	if position < 0 {
		position += len(s) + 1
	}
	return max(position, 0)
}

// substring is string.sub.
func substring(s string, first, last int) string {
	first = max(fromStart(first, s), 1)
	last = min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

// substringValue returns a piece of whole as a value. A small piece is copied, so that it
// does not keep a large string alive.
func substringValue(piece, whole string) lua.LValue {
	if len(whole) > 256 && len(piece) < len(whole)/4 {
		piece = strings.Clone(piece)
	}
	return lua.LString(piece)
}

func (m *VM) luaSub() int {
	s := m.StringArg(1)
	return m.Push(substringValue(substring(s, m.intArg(2), m.intArgOr(3, -1)), s))
}

func (m *VM) luaByte() int {
	s := m.StringArg(1)
	first := m.intArgOr(2, 1)
	bytes := substring(s, first, m.intArgOr(3, first))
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
	s := m.StringArg(1)
	count := m.numberArg(2)
	if s == "" || !(count >= 1) {
		return m.pushString("")
	}
	times := int(min(count, maxStringLength+1))
	m.spendOnString(times * len(s))
	return m.pushString(strings.Repeat(s, times))
}

// editing returns a function that edits a copy of its argument.
func (m *VM) byteEditor(edit func([]byte)) func() int {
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
