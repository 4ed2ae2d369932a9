package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/number"
)

func (m *VM) baseLibrary() Functions {
	next := m.function(m.luaNext, (*tracker).readArguments)
	nextItem := m.function(m.luaNextItem, (*tracker).readArguments)
	m.iterators.pairs, m.iterators.ipairs = next, nextItem
	return Functions{
		"assert":       m.luaAssert,
		"error":        m.luaError,
		"getmetatable": m.luaGetMetatable,
		"ipairs":       func() int { return m.Push(nextItem, m.TableArg(1).Lua(), lua.LNumber(0)) },
		"next":         m.luaNext,
		"pairs":        func() int { return m.Push(next, m.TableArg(1).Lua(), lua.LNil) },
		"pcall":        m.luaPCall,
		"print":        m.luaPrint,
		"rawequal":     func() int { return m.Push(lua.LBool(m.L.RawEqual(m.anyArg(1), m.anyArg(2)))) },
		"rawget":       func() int { return m.Push(m.TableArg(1).Get(m.anyArg(2))) },
		"rawset":       m.luaRawSet,
		"require":      func() int { return m.Push(m.Require(m.StringArg(1))) },
		"select":       m.luaSelect,
		"setmetatable": m.luaSetMetatable,
		"tonumber":     m.luaToNumber,
		"tostring":     func() int { return m.Push(m.toString(m.anyArg(1))) },
		"type":         func() int { return m.pushString(m.anyArg(1).Type().String()) },
		"unpack":       m.luaUnpack,
		"xpcall":       m.luaXPCall,
	}
}

func (m *VM) luaAssert() int {
	if lua.LVAsBool(m.anyArg(1)) {
		return m.L.GetTop()
	}
	message := "assertion failed!"
	if m.isGiven(2) {
		message = m.StringArg(2)
	}
	m.spendOnString(len(message))
	m.Fail("%s", message)
	return 0
}

func (m *VM) luaError() int {
	value := m.L.Get(1)
	if level := m.intArgOr(2, 1); level > 0 && lua.LVCanConvToString(value) {
		m.spendOnString(len(Text(value)))
		value = lua.LString(m.frameAt(level).withPlace(Text(value)))
	}
	panic(thrown{value})
}

func (m *VM) luaGetMetatable() int {
	if substitute := m.metamethod(m.anyArg(1), "__metatable"); substitute != lua.LNil {
		return m.Push(substitute)
	}
	return m.Push(m.metatable(m.L.Get(1)))
}

func (m *VM) luaSetMetatable() int {
	t := m.TableArg(1)
	metatable := m.L.Get(2)
	if m.L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		m.failArgument(2, "nil or table expected")
	}
	if m.metamethod(t.Lua(), "__metatable") != lua.LNil {
		m.Fail("cannot change a protected metatable")
	}
	m.tracker.write(t.Lua(), nil)
	m.Tables.SetMetatable(t, metatable)
	return m.Push(t.Lua())
}

func (m *VM) luaRawSet() int {
	t := m.TableArg(1)
	key := m.anyArg(2)
	value := m.anyArg(3)
	m.checkKey(key)
	m.set(t, key, value)
	return m.Push(t.Lua())
}

func (m *VM) luaNext() int {
	key, value, ok := m.Tables.Next(m.TableArg(1), m.L.Get(2))
	if !ok {
		m.failOperation("invalid key to 'next'")
	}
	if key == lua.LNil {
		return m.Push(lua.LNil)
	}
	return m.Push(key, value)
}

func (m *VM) luaNextItem() int {
	position := m.intArg(2) + 1
	if value := m.TableArg(1).At(position); value != lua.LNil {
		return m.Push(lua.LNumber(position), value)
	}
	return 0
}

func (m *VM) luaPrint() int {
	m.tracker.giveUp()
	words := make([]string, m.L.GetTop())
	toString := m.index(m.L.G.Global, lua.LString("tostring"))
	m.printed++ // This is the newline.
	for i := range words {
		word := m.Call(toString, m.L.Get(i+1))
		if !lua.LVCanConvToString(word) {
			m.Fail("'tostring' must return a string to 'print'")
		}
		words[i] = Text(word)
		m.printed += len(words[i])
		if i > 0 {
			m.printed++ // This is the tab.
		}
	}
	if m.printed > maxPrintedBytes {
		m.Abort("printed more than %d MiB at once", maxPrintedBytes>>20)
	}
	m.print(strings.Join(words, "\t"))
	return 0
}

func (m *VM) luaSelect() int {
	count := m.L.GetTop() - 1
	m.Spend(count / 4)
	if selector, ok := m.L.Get(1).(lua.LString); ok && strings.HasPrefix(string(selector), "#") {
		return m.pushNumber(float64(count))
	}
	first := m.intArg(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		m.failArgument(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func (m *VM) luaToNumber() int {
	var n float64
	var ok bool
	if base := m.intArgOr(2, 10); base == 10 {
		n, ok = m.toNumber(m.anyArg(1))
	} else {
		digits := m.StringArg(1)
		if base < 2 || base > 36 {
			m.failArgument(2, "base out of range")
		}
		n, ok = number.ParseInBase(digits, base)
	}
	if !ok {
		return m.Push(lua.LNil)
	}
	return m.pushNumber(n)
}

func (m *VM) luaUnpack() int {
	t := m.TableArg(1)
	first, last := m.intArgOr(2, 1), m.intArgOr(3, t.Len())
	for position := first; position <= last; position++ {
		m.Spend(1)
		m.Push(t.At(position))
	}
	return max(last-first+1, 0)
}
